"""pandas objects, matched by their index as pandas matches them."""

from typing import Any


def index(*given: Any) -> Any:
    """The index of the first of these that is a Series or a frame, or None."""
    return next((it.index for it in given if hasattr(it, "loc")), None)


def aligned(given: Any, labels: Any, name: str) -> Any:
    """A Series or a frame in the order of `labels`. Anything else goes by position."""
    own = None if labels is None else index(given)
    if own is None or own.equals(labels):
        return given
    remedy = "to match it by position, pass its .values"
    if not own.is_unique:
        raise ValueError(f"{name} is matched by its index, which repeats a label; {remedy}")
    rows = own.get_indexer(labels)
    if (rows < 0).any():
        missing = labels[rows.argmin()]
        raise ValueError(f"{name} is matched by its index, which lacks {missing}; {remedy}")
    return given.iloc[rows]
