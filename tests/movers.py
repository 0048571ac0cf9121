"""What the tests of the feature search share."""

from boards import board
from solver.search import Progress, finish
from solver.sokoban.board import Board
from solver.sokoban.fess.mover import Mover

CORRIDOR = """
    #########
    ####    #
    #...  $ #
    #### $$ #
    ####  @ #
    #########
"""


def mover_of(picture, pulling=False):
    mover = Mover(Board(board(picture)), Progress(), pulling)
    finish(mover.prepare())
    return mover


def points(it, squares):
    return [divmod(square, it.stride - 1) for square in it.squares(squares)]
