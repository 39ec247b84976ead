"""Pickles, threads, signals and forks."""

import math
import multiprocessing
import pickle
import signal
import threading
import time
from collections.abc import Callable
from pathlib import Path

import lightmesh as lm
import numpy as np
import pytest

RANDOM = np.random.default_rng(2)
STARTS = RANDOM.uniform(0, 1000, (3000, 2))
POINTS = RANDOM.uniform(0, 1000, (1_000_000, 2))


def edited_scene() -> lm.Scene:
    fence = np.array([[0, 0], [0.1, 3]], np.float32)
    scene = lm.Scene([[1, 1, 2, 1], [3, 3, 4, 3]], bounds=(0, 0, 10, 10), weld=0.01)
    scene.remove(0)
    scene.place(scene.add(lm.walls(fence, one_way="right", height=2))[0], (7, 4), 0.3)
    scene.remove(1)
    return scene


def test_a_pickle_keeps_ids_rules_and_every_bit() -> None:
    scene, eyes = edited_scene(), POINTS[:200] / 100
    # The stored pickle is from the first release; it must load in every later one.
    pickles = pickle.dumps(scene), Path(__file__).with_name("scene-v1.pickle").read_bytes()
    scene.settle()  # As loading does.
    for saved in pickles:
        copy = pickle.loads(saved)
        assert copy.ids().tolist() == scene.ids().tolist() == [2**32]
        assert copy.contact_tolerance == scene.contact_tolerance
        for height in 0, 2:
            found, expected = (it.measures(eyes, height=height).area for it in (copy, scene))
            assert np.array_equal(found, expected)
        assert copy.add([0, 0, 1, 1]).tolist() == [2**32 + 1]


def test_a_pickle_keeps_the_lights_and_pictures_of_a_file(root: Path) -> None:
    village = lm.Scene.read(root / "examples/village/village.json")
    copy = pickle.loads(pickle.dumps(village))
    assert np.array_equal(copy.render(width=64), village.render(width=64))


def test_results_do_not_depend_on_the_number_of_threads(room: lm.Scene) -> None:
    results = []
    for count in 1, 3, None:
        lm.set_threads(count)
        results.append(room.measures(POINTS[:9000] / 100).drift.tobytes())
    assert len(set(results)) == 1


def areas(scene: lm.Scene) -> list[float]:
    return list(scene.measures([(2, 5)] * 100).area)


def test_a_forked_child_runs_batches_after_its_parent_has(room: lm.Scene) -> None:
    expected = areas(room)
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(areas, [room]).get(timeout=60) == expected


# Each would take minutes in the unoptimised build that is tested.
ENDLESS: list[Callable[[lm.Scene], object]] = [
    lambda scene: scene.measures(POINTS, height=[[0], [1], [2]]),
    lambda scene: scene.graph(4, range=60).measures(),
    lambda scene: scene.sun_hours(
        "2025-01-01", POINTS, until="2025-01-30", default_height=9, sky=lm.Sky((0, 0))
    ),
    lambda scene: scene.who_sees_whom(POINTS[:200_000], range=15),
    lambda scene: scene.shade_hours(POINTS, [lm.Sun(0, 1, default_height=1)] * 50_000, 1),
]


@pytest.mark.parametrize("batch", ENDLESS)
def test_ctrl_c_stops_a_batch(batch: Callable[[lm.Scene], object]) -> None:
    """The signal comes from another Python thread, which could not run if the GIL were held."""
    scene = lm.Scene(np.hstack([STARTS, STARTS + 0.2]), bounds=(0, 0, 1000, 1000))
    # A job started in the background inherits an ignored SIGINT.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(1, signal.raise_signal, [signal.SIGINT]).start()
    start = time.process_time()
    with pytest.raises(KeyboardInterrupt):
        batch(scene)
    assert time.process_time() - start < 20
    assert math.isfinite(scene.measures(POINTS[:9]).area.sum())
