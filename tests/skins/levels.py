"""Positions that look like those of real games. They need not have a solution."""

from itertools import product

from solver.level import WALL, Kind, Level

STEPS = (0, 1), (1, 0), (0, -1), (-1, 0)
AROUND = tuple(product((-1, 0, 1), repeat=2))


def beside(point, steps=STEPS):
    return [(point[0] + dy, point[1] + dx) for dy, dx in steps]


def flooded(seeds, free):
    """In the order of their distance."""
    found, left = list(seeds), set(free) - set(seeds)
    for point in found:
        found += (new := [it for it in beside(point) if it in left])
        left.difference_update(new)
    return found


def cells_of(level):
    return {divmod(square, level.width): cell for square, cell in enumerate(level.cells)}


def inside(level):
    free = [point for point, cell in cells_of(level).items() if cell != WALL]
    return set(flooded([divmod(level.players[0], level.width)], free))


def reachable(level):
    """The cell at each point that no wall parts from the player, counted from the first ones."""
    cells, points = cells_of(level), inside(level)
    top, left = map(min, zip(*points, strict=True))
    return {(y - top, x - left): cells[y, x] for y, x in points}


def live_points(goals, floor):
    """Where a box that is alone can still be pushed to a goal."""
    found, left = list(goals), floor - set(goals)
    for y, x in found:
        for dy, dx in STEPS:
            if (point := (y + dy, x + dx)) in left and (y + 2 * dy, x + 2 * dx) in floor:
                found.append(point)
                left.remove(point)
    return found


def random_level(random):
    is_cramped = random.random() < 0.1
    while True:
        floor = _cramped_floor(random) if is_cramped else _floor(random)
        if len(floor) >= (3 if is_cramped else 10) and (pieces := _pieces(random, floor)):
            break
    steps = AROUND if random.random() < 0.85 else STEPS
    walls = {near for point in floor for near in beside(point, steps)} - floor
    ys, xs = (range(min(it), max(it) + 1) for it in zip(*walls, strict=True))
    is_rectangle = random.random() < 0.2
    if is_rectangle or random.random() < 0.7:
        void = set(product(ys, xs)) - floor - walls
        rim = [(y, x) for y, x in void if y in (ys[0], ys[-1]) or x in (xs[0], xs[-1])]
        walls |= void - set(() if is_rectangle else flooded(rim, void))
    player, boxes, goals, walls = (
        [(y - ys[0], x - xs[0]) for y, x in it] for it in (*pieces, walls)
    )
    return Level.from_coordinates(
        Kind.SOKOBAN, len(xs), len(ys), player=player[0], boxes=boxes, goals=goals, walls=walls
    )


def _cramped_floor(random):
    """A few corridors, as in a game's first levels."""
    floor = {(0, 0)}
    for _ in range(random.randint(1, 7)):
        (y, x), (dy, dx) = random.choice(sorted(floor)), random.choice(STEPS)
        floor |= {(y + dy * at, x + dx * at) for at in range(random.randint(3, 5))}
    return floor


def _floor(random):
    height, width = random.choice([(5, 6), (6, 7), (6, 7), (8, 9), (8, 12), (11, 17)])
    height, width = random.randint(height // 2 + 1, height), random.randint(width // 2 + 1, width)
    whole = set(product(range(height), range(width)))
    if random.random() < 0.15:
        floor = whole
    else:
        floor, share = {(height // 2, width // 2)}, random.uniform(0.35, 0.8)
        shapes = [(1, 4), (4, 1), (1, 3), (3, 1), (2, 3), (3, 2), (2, 2), (3, 4), (1, 7), (6, 1)]
        shapes = random.sample(shapes, random.choice([2, 4, 4]))
        shapes += [(1, 3), (3, 1)]
        while len(floor) < share * len(whole):
            (y, x), (rows, columns) = random.choice(sorted(floor)), random.choice(shapes)
            top, left = y - random.randrange(rows), x - random.randrange(columns)
            floor |= whole & set(product(range(top, top + rows), range(left, left + columns)))
    for y, x in random.sample(sorted(floor), int(len(floor) * random.uniform(0, 0.18))):
        dy, dx = random.choice(STEPS)
        pillar = {(y + dy * at, x + dx * at) for at in range(random.choice([1, 1, 2, 3]))}
        if (rest := floor - pillar) and len(flooded([min(rest)], rest)) == len(rest):
            floor = rest
    return floor


def _pieces(random, floor):
    count = round(len(floor) * random.choice([0.04, 0.08, 0.1, 0.12, 0.16, 0.2, 0.27]))
    count = max(count, min(random.choice([1, 2, 2, 3, 3, 4]), (len(floor) - 1) // 2))
    served = sorted(point for point in floor if len(live_points([point], floor & _near(point))) > 1)
    if len(served) < count:
        return None
    goals = random.sample(served, count)
    if random.random() < 0.25:  # In nooks.
        goals = sorted(
            served, key=lambda it: len(floor.intersection(beside(it))) + 2 * random.random()
        )[:count]
    if random.random() < 0.5:
        nearest = [it for it in flooded(goals[:1], floor) if it in served]
        goals = random.sample(nearest[: round(count * random.choice([1, 1, 1.5]))], count)
    placed = min(round(count * random.choice([0, 0, 0, 0, 0, 0.2, 0.3, 0.4, 0.6, 0.9])), count - 1)
    boxes = set(random.sample(goals, count if random.random() < 0.02 else placed))
    is_stuck = random.random() < 0.05
    places = sorted(set(floor if is_stuck else live_points(goals, floor)) - set(goals))
    places = random.sample(places, len(places))
    if places and random.random() < 0.3:  # In a heap.
        order = {point: at for at, point in enumerate(flooded(places[:1], floor))}
        places.sort(key=lambda it: order[it] + count * random.random())
    for point in places:
        if len(boxes) < count and (is_stuck or not _closes_block(point, floor - boxes)):
            boxes.add(point)
    spare = sorted(floor - boxes - set(goals if random.random() < 0.3 else ()))
    return ([random.choice(spare)], boxes, goals) if len(boxes) == count and spare else None


def _near(point):
    return {*beside(point), *beside(point, [(2 * dy, 2 * dx) for dy, dx in STEPS])}


def _closes_block(point, free):
    blocks = (((dy, 0), (0, dx), (dy, dx)) for dy, dx in product((-1, 1), repeat=2))
    return any(free.isdisjoint(beside(point, block)) for block in blocks)
