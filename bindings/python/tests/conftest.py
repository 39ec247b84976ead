from pathlib import Path

import lightmesh as lm
import pytest
import shapely


@pytest.fixture
def room() -> lm.Scene:
    """A pillar from (4, 4) to (6, 6), round which (2, 5) sees an area of 70."""
    return lm.Scene(lm.solids(shapely.box(4, 4, 6, 6), height=3), bounds=(0, 0, 10, 10))


@pytest.fixture
def root() -> Path:
    return Path(__file__).parents[3]
