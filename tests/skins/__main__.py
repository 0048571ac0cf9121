"""`PYTHONPATH=tests python -m skins FOLDER FIRST COUNT [WIDTH HEIGHT]` writes screenshots.

Each has its board beside it. For every fourth seed, there is also a picture without a board.
"""

import sys
from pathlib import Path

from solver import write

from . import screenshot, without_board

folder, (first, count, *screen) = Path(sys.argv[1]), map(int, sys.argv[2:])
folder.mkdir(parents=True, exist_ok=True)
for seed in range(first, first + count):
    drawn = screenshot(seed, screen=tuple(screen))
    (folder / f"{seed}.png").write_bytes(drawn.encoded())
    (folder / f"{seed}.xsb").write_text(write([drawn.level], "xsb"))
    if seed % 4 == 0:
        without_board(seed).save(folder / f"{seed}-no-board.png")
