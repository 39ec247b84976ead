"""The manual's samples and the examples run."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

PAGES = ["README.md", "docs/python.md", "docs/studies.md", "docs/paths.md", "bindings/python/README.md"]


@pytest.mark.parametrize("page", PAGES)
def test_samples(root: Path, page: str, tmp_path: Path) -> None:
    (tmp_path / "examples").symlink_to(root / "examples")
    samples = re.findall(
        r"^```python\n(.*?)^```", (root / page).read_text(), re.MULTILINE | re.DOTALL
    )
    assert samples or page == "README.md"
    subprocess.run([sys.executable, "-c", "\n".join(samples)], cwd=tmp_path, check=True)


@pytest.mark.parametrize(
    ("name", "words"), [("shade_hours", "Hours of shade"), ("dask_survey", "as in one process")]
)
def test_examples(root: Path, name: str, words: str) -> None:
    command = [sys.executable, str(root / f"bindings/python/examples/{name}.py")]
    assert words in subprocess.check_output(command, text=True)
