"""Plays the SDL example on a display of its own, and reads the screen: play_sdl.py PROGRAM"""

import os
import struct
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path


def red_at(screen: Path, x: int, y: int) -> int:
    """Xvfb keeps its screen as an XWD file: a header, a colour map, and rows of BGRX."""
    data = screen.read_bytes()
    header = struct.unpack(">20I", data[:80])
    return data[int(header[0] + 12 * header[19] + y * header[12]) + 4 * x + 2]


def wait_for(what: str, is_so: Callable[[], bool]) -> None:
    deadline = time.monotonic() + 120
    while not is_so():
        assert time.monotonic() < deadline, f"never seen: {what}"
        time.sleep(0.1)


def play(program: str, screen: Path) -> None:
    def reds(x: int) -> int:
        return max(red_at(screen, x, y) for y in range(250, 290, 4))

    with subprocess.Popen([program], stdout=subprocess.PIPE, text=True) as game:
        try:
            wait_for("a lit floor and a dark far side", lambda: reds(440) > 60 and reds(5) == 0)
            subprocess.run(["xdotool", "keydown", "Left"], check=True)
            wait_for("the rock beyond the west wall", lambda: reds(400) == 0 and reds(520) > 60)
            time.sleep(2)
            subprocess.run(["xdotool", "keyup", "Left", "key", "Escape"], check=True)
            x, y = map(float, game.communicate(timeout=60)[0].split())
        finally:
            game.kill()
    assert (x, y) == (20, 70), f"the wall should have stopped the hero, who is at {x}, {y}"


with tempfile.TemporaryDirectory() as folder:
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "960x540x24", "-fbdir", folder]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            os.environ["DISPLAY"] = ":" + server.stdout.readline().strip()
            play(sys.argv[1], Path(folder, "Xvfb_screen0"))
        finally:
            server.terminate()
