"""Random rooms with goals, and small random changes to them."""

from __future__ import annotations

from random import Random

from ...report.positions import Floorplan
from ...sokoban.board import Bitboard, bits, reachable, shift
from .profiles import RoomProfile

CHAMBERS = (2, 2), (2, 2), (2, 3), (2, 3), (2, 3), (2, 4), (3, 3), (3, 3), (3, 4), (2, 5), (3, 5)
LOOPS = (3, 3), (3, 4), (3, 5), (4, 4), (3, 6), (4, 5)
"""Corridors that run round a block of wall."""
PATCHES = (1, 1), (1, 1), (1, 2), (1, 2), (1, 3), (2, 2), (2, 2), (2, 3)
MOST_TRIES = 200


class RoomMaker:
    def __init__(self, random: Random, profile: RoomProfile) -> None:
        self._random, self._profile, self._plot = random, profile, profile.plot
        self._inside = profile.plot.inside

    def new_room(self) -> Floorplan | None:
        """Chambers that overlap, touch or are joined by corridors. None if the goals do not fit."""
        random, plot = self._random, self._plot
        centre = plot.rectangle(plot.height // 2, plot.width // 2, 1, 1)
        room = Floorplan(plot.width, plot.symmetric(self._chamber_at(centre)), goals=0)
        for _ in range(MOST_TRIES):
            if room.floor.bit_count() >= self._profile.floor:
                break
            door = self._any_of(room.around(room.floor) & self._inside & ~room.floor)
            corridor, end, offset = door, door, random.choice(room.offsets)
            if random.randrange(60) < 15 + self._profile.corridor_percent:
                for _ in range(random.randint(1, 4)):
                    end = shift(end, offset) & self._inside or end
                    corridor |= end
            added = corridor | self._chamber_at(end)
            # A chamber that lies along much of the room would only make a hall of it.
            if (added & (room.floor | room.around(room.floor))).bit_count() <= random.randint(1, 5):
                room = room._replace(floor=room.floor | plot.symmetric(added))
        return self.checked(self._with_new_goals(room))

    def changed(self, room: Floorplan) -> Floorplan | None:
        """None if the change that was drawn spoils the room."""
        weights = {
            self._dig: 6,
            self._build: 5,
            self._move_wall: 3,
            self._stretch: 2,
            self._shrink: 1,
            self._move_goal: 2,
            self._shift_goals: 1,
            self._with_new_goals: 2,
        }
        (change,) = self._random.choices(list(weights), list(weights.values()))
        return self.checked(change(room))

    def checked(self, room: Floorplan) -> Floorplan | None:
        """Without the floor that is cut off from the goals. None if it is no room for the plot."""
        if room.floor & ~self._inside or room.goals & ~room.floor:
            return None
        if room.goals.bit_count() != self._profile.boxes:
            return None
        floor = reachable(room.goals & -room.goals, room.floor, room.stride)
        if room.goals & ~floor or self._plot.image(floor) != floor:
            return None
        return Floorplan(room.stride, floor, room.goals)

    def _any_of(self, squares: Bitboard) -> Bitboard:
        return self._random.choice(list(bits(squares))) if squares else 0

    def _rectangle_at(self, square: Bitboard, size: tuple[int, int]) -> Bitboard:
        """One that covers the square, either way up, and lies inside the plot."""
        random, plot = self._random, self._plot
        height, width = random.choice([size, size[::-1]])
        height, width = min(height, plot.height - 2), min(width, plot.width - 2)
        row, column = plot.point(square)
        top = min(max(1, row - random.randrange(height)), plot.height - 1 - height)
        left = min(max(1, column - random.randrange(width)), plot.width - 1 - width)
        return plot.rectangle(top, left, height, width)

    def _chamber_at(self, square: Bitboard) -> Bitboard:
        is_loop = self._random.randrange(100) < 5 + self._profile.corridor_percent
        chamber = self._rectangle_at(square, self._random.choice(LOOPS if is_loop else CHAMBERS))
        if not is_loop:
            return chamber
        stride = self._plot.width
        core = chamber & chamber << 1 & chamber >> 1 & chamber << stride & chamber >> stride
        return chamber ^ core

    def _with_new_goals(self, room: Floorplan) -> Floorplan:
        """In as many groups as the profile has. A group tends to be a straight row."""
        random, profile = self._random, self._profile
        goals = 0
        for group in range(profile.goal_groups):
            size = (profile.boxes + group) // profile.goal_groups
            apart = room.floor & ~goals & ~room.around(goals)
            near = apart & room.around(room.around(goals))
            last = self._any_of(near if near and random.randrange(3) else apart)
            members, offset = last, random.choice(room.offsets)
            is_row = random.randrange(3) > 0 and size <= 5
            for _ in range(size - 1):
                ahead = shift(last, offset) & apart & ~members if is_row else 0
                last = ahead or self._beside(room, members, apart)
                members |= last
            goals |= members
        return room._replace(goals=goals)

    def _beside(self, room: Floorplan, group: Bitboard, allowed: Bitboard) -> Bitboard:
        """A square next to the group, and if possible one that fills a corner of it."""
        beside = room.around(group) & allowed & ~group
        in_corner = (group << 1 | group >> 1) & (group << room.stride | group >> room.stride)
        return self._any_of(beside & in_corner or beside)

    def _dig(self, room: Floorplan) -> Floorplan:
        wall = self._any_of(room.around(room.floor) & self._inside & ~room.floor)
        patch = self._rectangle_at(wall, self._random.choice(PATCHES))
        return room._replace(floor=room.floor | self._plot.symmetric(patch))

    def _build(self, room: Floorplan) -> Floorplan:
        square = self._any_of(room.floor & ~room.goals)
        patch = self._rectangle_at(square, self._random.choice([(1, 1), (1, 1), (1, 2)]))
        return room._replace(floor=room.floor & ~self._plot.symmetric(patch))

    def _move_wall(self, room: Floorplan) -> Floorplan:
        wall = self._any_of(room.around(room.floor) & self._inside & ~room.floor)
        square = self._any_of(room.around(wall) & room.floor)
        return room._replace(floor=room.floor ^ self._plot.symmetric(wall | square))

    def _cut(self, room: Floorplan) -> tuple[Bitboard, Bitboard, int]:
        """A row or column through the room, all on one side of it, and the offset to that side."""
        plot = self._plot
        row, column = plot.point(self._any_of(room.floor))
        above = plot.rectangle(0, 0, row, plot.width)
        left = plot.rectangle(0, 0, plot.height, column)
        line, before, offset = self._random.choice(
            [
                (plot.rectangle(row, 0, 1, plot.width), above, plot.width),
                (plot.rectangle(0, column, plot.height, 1), left, 1),
            ]
        )
        return self._random.choice([(line, before, -offset), (line, ~(before | line), offset)])

    def _stretch(self, room: Floorplan) -> Floorplan:
        """Doubles a row or a column, which makes corridors longer."""
        line, side, offset = self._cut(room)
        floor = room.floor & ~side | shift(room.floor & (side | line), offset)
        goals = room.goals & ~side | shift(room.goals & side, offset)
        return room._replace(floor=floor, goals=goals)

    def _shrink(self, room: Floorplan) -> Floorplan:
        line, side, offset = self._cut(room)
        floor = room.floor & ~(side | line) | shift(room.floor & side, -offset)
        goals = room.goals & ~side | shift(room.goals & side, -offset)
        return room._replace(floor=floor, goals=goals)

    def _move_goal(self, room: Floorplan) -> Floorplan:
        target = self._any_of(room.around(room.goals) & room.floor & ~room.goals)
        return room._replace(goals=room.goals ^ self._any_of(room.goals) | target)

    def _shift_goals(self, room: Floorplan) -> Floorplan:
        return room._replace(goals=shift(room.goals, self._random.choice(room.offsets)))
