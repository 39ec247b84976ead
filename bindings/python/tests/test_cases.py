import os
import pickle
from pathlib import Path

import lightmesh as lm
import numpy as np
import shapely


def test_the_shared_cases_give_the_same_bits_as_rust() -> None:
    """The file is what bindings/reference prints."""
    numbers = map(float, Path(os.environ["LIGHTMESH_REFERENCE"]).read_text().split())

    def take(count: int) -> list[float]:
        return [next(numbers) for _ in range(count)]

    def points() -> list[list[float]]:
        return [take(2) for _ in range(int(next(numbers)))]

    cases = int(next(numbers))
    assert cases >= 62
    for _ in range(cases):
        bounds = take(4)
        walls, eyes = [points() for _ in range(int(next(numbers)))], np.array(points())
        scene = lm.Scene(walls, bounds=bounds)
        batch = vars(pickle.loads(pickle.dumps(scene)).measures(eyes)).values()
        cones = scene.measures(eyes, range=(bounds[2] - bounds[0]) / 3, facing=1, fov=2).area
        sees, polygons = scene.sees_each(eyes[:, None], eyes), scene.polygons(eyes)
        for row, eye in enumerate(eyes):
            region, measures, outline = scene.view(eye), [*take(7), "ok"], points()
            assert list(vars(region.measures()).values()) == measures
            assert [column[row] for column in batch] == measures
            assert region.outline().tolist() == outline
            assert shapely.get_coordinates(polygons[row])[:-1].tolist() == outline
            assert shapely.is_valid(polygons[row]), shapely.is_valid_reason(polygons[row])
            assert cones[row] == next(numbers)
            assert sees[row].tolist() == [scene.sees(eye, it) for it in eyes] == take(len(eyes))
    assert next(numbers, None) is None
