"""Hours of shade in a courtyard in Lisbon on midsummer's day, with the sun's path from pvlib."""

import lightmesh as lm
import numpy as np
import pandas as pd
import shapely
from pvlib.solarposition import get_solarposition

STEP = pd.Timedelta(minutes=10)

times = pd.date_range("2025-06-21", "2025-06-22", freq=STEP, inclusive="left", tz="Europe/Lisbon")
path = get_solarposition(times, latitude=38.72, longitude=-9.14)
angles = np.radians(path[["azimuth", "apparent_elevation"]].to_numpy())
suns = [lm.Sun.from_compass(azimuth, elevation) for azimuth, elevation in angles]

block = shapely.box(0, 0, 40, 40).difference(shapely.box(10, 10, 30, 30))
tower = shapely.box(0, 0, 14, 10)
scene = lm.Scene(lm.solids([block, tower], height=[9, 24]))

x, y = np.meshgrid(np.arange(11, 30, 2), np.arange(29, 10, -2))
hours = scene.shade_hours(np.dstack([x, y]), suns, hours=STEP / pd.Timedelta(hours=1))
print("Hours of shade, with north at the top:")
print(hours.round(1))
