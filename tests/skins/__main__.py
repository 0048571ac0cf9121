"""`PYTHONPATH=tests python -m skins FOLDER FIRST COUNT` writes pictures with their boards.

For every fourth seed, it also writes a picture that has no board.
"""

import sys
from pathlib import Path

from solver import write

from . import screenshot, without_board

folder, first, count = Path(sys.argv[1]), int(sys.argv[2]), int(sys.argv[3])
folder.mkdir(parents=True, exist_ok=True)
for seed in range(first, first + count):
    drawn = screenshot(seed)
    (folder / f"{seed}.png").write_bytes(drawn.encoded())
    (folder / f"{seed}.xsb").write_text(write([drawn.level], "xsb"))
    if seed % 4 == 0:
        without_board(seed).save(folder / f"{seed}-no-board.png")
