"""Breadth-first search of an open maze, a whole layer at a time.

Only every few layers are kept. That is enough: a walk between two of them, of just as many moves
as they are apart, is part of a shortest path.
"""

from __future__ import annotations

from typing import NamedTuple

from ...search import NO_SOLUTION, Answer, Progress, Steps
from ..grid import Grid
from .tiles import Tile, TiledSet, Tiles, TurnedPoint, Walks

TILE_SIDE, TILE_MARGIN = 180, 8
MOST_EXITS = 1000
# Effort is counted in the squares that a queue visits in the same time.
EFFORT_PER_TILE, BITS_PER_EFFORT = 180, 50
PATIENCE = 1 / 64
"""The flood gives up once its effort exceeds a plain queue's by this share of the board."""


class Checkpoint(NamedTuple):
    moves: int
    layer: TiledSet
    """The squares that are this many moves further than those of the checkpoint before."""


def flood(grid: Grid, progress: Progress) -> Steps[Answer | None]:
    """Gives up, with None, where the layers are too thin to pay for their tiles."""
    if len(grid.exits) > MOST_EXITS:
        return None
    tiles = Tiles(grid, TILE_SIDE, TILE_MARGIN)
    places = list(map(tiles.place, grid.exits))
    exits = [tiles.of(place for place in places if place[0] % 2 == parity) for parity in (0, 1)]
    start = tiles.place(grid.start)
    checkpoints = [Checkpoint(0, tiles.shared(tiles.of([start])))]
    unseen: dict[Tile, list[int]] = {}
    allowance, arrived = 4 * EFFORT_PER_TILE + PATIENCE * len(grid.walls), None
    progress.memory = 2 * len(grid.walls)
    while not arrived:
        if not (layer := checkpoints[-1].layer):
            progress.nodes = max(progress.nodes, 1)  # A start that is shut in has no walks.
            return NO_SOLUTION
        if allowance + progress.nodes < 0:
            return None
        walks = {tile: tiles.walk(tile, bits, 0, tiles.reach) for tile, bits in layer.items()}
        arrived = _moves_to_an_exit(walks, exits)
        moves, layer = arrived or tiles.reach, {}
        for tile, (ends, shift) in walks.items():
            if tile not in unseen:
                unseen[tile] = [floor & tiles.core for floor in tiles.floor(tile)]
            left = unseen[tile]
            # As walks may turn back, these two hold every nearer square.
            for nearer in range(max(moves - 2, 0), moves):
                left[nearer % 2] ^= (new := ends[nearer] << shift & left[nearer % 2])
                progress.nodes += new.bit_count()
            layer[tile] = ends[moves] << shift & left[moves % 2]
            allowance -= EFFORT_PER_TILE + ends[moves].bit_length() // BITS_PER_EFFORT
        checkpoints.append(Checkpoint(moves, tiles.shared(layer)))
        progress.memory += len(layer) * tiles.stride**2 // 7
        yield progress
    targets = yield from _on_shortest_paths(tiles, checkpoints, exits[arrived % 2], progress)
    return (yield from _first_path(tiles, start, checkpoints, targets, progress))


def _moves_to_an_exit(walks: dict[Tile, Walks], exits: list[TiledSet]) -> int | None:
    arrivals = (
        moves
        for tile, (ends, shift) in walks.items()
        if tile in exits[0] or tile in exits[1]
        for moves, bits in enumerate(ends)
        if bits << shift & exits[moves % 2].get(tile, 0)
    )
    return min(arrivals, default=None)


def _advance(
    tiles: Tiles, squares: TiledSet, parity: int, moves: int, within: TiledSet
) -> TiledSet:
    """Where walks of `moves` steps from `squares` end, within `within` and the tiles' cores."""
    found = {}
    for tile, bits in squares.items():
        if allowed := within.get(tile, 0) & tiles.core:
            ends, shift = tiles.walk(tile, bits, parity, moves)
            found[tile] = ends[moves] << shift & allowed
    return found


def _on_shortest_paths(
    tiles: Tiles, checkpoints: list[Checkpoint], exits: TiledSet, progress: Progress
) -> Steps[list[TiledSet]]:
    """For each checkpoint but the first, its squares that lead on to a nearest exit."""
    reached = {tile: bits & exits.get(tile, 0) for tile, bits in checkpoints[-1].layer.items()}
    found = [tiles.shared(reached)]
    for (moves, _), (_, layer) in zip(checkpoints[:1:-1], checkpoints[-2:0:-1], strict=True):
        found.append(tiles.shared(_advance(tiles, found[-1], moves % 2, moves, layer)))
        yield progress
    return found[::-1]


def _first_path(
    tiles: Tiles,
    place: TurnedPoint,
    checkpoints: list[Checkpoint],
    targets: list[TiledSet],
    progress: Progress,
) -> Steps[Answer]:
    """Pick the first shortest path in the order of directions.

    To match the plain queue's count, also count the last layer's squares that it would visit before
    the exit.
    """
    exit_is_alone = tiles.count(checkpoints[-1].layer) == 1
    path = []
    earlier: TiledSet = {}
    for (moves, layer), target in zip(checkpoints[1:], targets, strict=True):
        tile, bit = tiles.locate(place)
        leg, end = _first_walk(tiles, tile, bit, moves, target[tile])
        place = tiles.place_of_bit(tile, end)
        path.append(leg)
        if not exit_is_alone:
            earlier = _advance(tiles, earlier, 0, moves, layer)
            branches = _earlier_walks(tiles, tile, bit, leg) & layer[tile]
            earlier = tiles.shared(earlier | {tile: earlier.get(tile, 0) | branches})
        yield progress
    progress.nodes += tiles.count(earlier) + 1
    return Answer("".join(path), "moves")


def _first_walk(tiles: Tiles, tile: Tile, bit: int, moves: int, target: int) -> tuple[str, int]:
    """The first walk from a square to the target, and the bit where it ends."""
    near = tiles.near(bit)
    target &= (1 << near.stop) - (1 << near.start)
    leading_there, shift = tiles.walk(tile, target, moves % 2, moves)
    walk, bit = "", bit - shift
    for move, onward in enumerate(leading_there[-2::-1]):
        for letter, offset in tiles.offsets[move % 2].items():
            if bit + offset >= 0 and onward >> bit + offset & 1:
                walk, bit = walk + letter, bit + offset
                break
    return walk, bit + shift


def _earlier_walks(tiles: Tiles, tile: Tile, bit: int, walk: str) -> int:
    """The ends of all walks from a square that come before this one."""
    shift = tiles.near(bit).start
    floor = [squares >> shift for squares in tiles.floor(tile)]
    ends, bit = 0, bit - shift
    for move, taken in enumerate(walk):
        ends = tiles.step(ends, move % 2)
        for letter, offset in tiles.offsets[move % 2].items():
            if letter == taken:
                break
            ends |= 1 << bit + offset
        ends &= floor[1 - move % 2]
        bit += offset
    return ends << shift
