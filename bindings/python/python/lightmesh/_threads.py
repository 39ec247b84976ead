from . import _native


def set_threads(count: int | None) -> None:
    """Make batches use `count` threads, or with None all cores. Results do not depend on it."""
    if count is not None and not 1 <= count <= 1024:
        raise ValueError(f"count is {count}; it must be None, or from 1 to 1024")
    _native.set_threads(count or 0)
