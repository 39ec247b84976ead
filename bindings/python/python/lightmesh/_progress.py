"""A long job's progress, where someone is there to see it."""

import sys


def show(share: float | None) -> None:
    """The native half calls this while a job runs, and with None at its end."""
    if sys.stderr and (sys.stderr.isatty() or "ipykernel" in sys.modules):
        text = " " * 16 if share is None else f"lightmesh: {share:4.0%}"
        print(text, end="\r", file=sys.stderr, flush=True)
