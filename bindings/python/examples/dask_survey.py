"""A survey of a city on a Dask cluster. For many machines, give `Client` your scheduler."""

import lightmesh as lm
import numpy as np
import shapely
from distributed import Client
from numpy.typing import NDArray


def areas(eyes: NDArray[np.float64], scene: lm.Scene) -> NDArray[np.float64]:
    return scene.measures(eyes, range=80).area


def main() -> None:
    random = np.random.default_rng(1)
    x, y = random.uniform(0, 1000, (2, 2000))
    scene = lm.Scene(shapely.box(x, y, x + 12, y + 8), bounds=(0, 0, 1000, 1000))
    eyes = random.uniform(0, 1000, (8000, 2))

    # A batch uses every core of its machine, so a worker needs only one thread.
    with Client(n_workers=2, threads_per_worker=1, dashboard_address=None) as client:
        shared = client.scatter(scene, broadcast=True)  # Each worker unpickles it once.
        parts = client.map(areas, np.array_split(eyes, 16), scene=shared)
        result = np.concatenate(client.gather(parts))

    assert np.array_equal(result, areas(eyes, scene), equal_nan=True)  # NaN is indoors.
    print(f"The mean isovist is {np.nanmean(result):.1f} m², as in one process.")


if __name__ == "__main__":
    main()
