"""The cheapest way to give each box a goal of its own, by the Hungarian method."""

from __future__ import annotations

from collections.abc import Sequence
from operator import add

NEVER = 1 << 24
"""The cost of a goal that a box cannot get to. It is above any sum of real costs."""

Costs = Sequence[int]
"""What it costs one box to get to each goal."""


class Assignment:
    """A minimum-cost matching, built one box at a time.

    Each goal has a price (its dual value). Every box holds a goal whose cost plus price is least.
    """

    def __init__(self, goals: int) -> None:
        self._holders: list[Costs | None] = [None] * goals
        self._prices = [0] * goals

    @property
    def cost(self) -> int:
        return sum(costs[goal] for goal, costs in enumerate(self._holders) if costs)

    @property
    def prices(self) -> Sequence[int]:
        return self._prices

    @property
    def holders(self) -> Sequence[Costs | None]:
        """For each goal, the very `Costs` object that its box was added with."""
        return self._holders

    def goal_of(self, costs: Costs) -> int:
        return self._holders.index(costs)

    def exchanged(self, old: Costs, new: Costs) -> Assignment:
        """A copy in which one box has other costs. Every goal must have a box."""
        copy = Assignment(0)
        copy._holders, copy._prices = self._holders.copy(), self._prices.copy()
        copy._holders[copy._holders.index(old)] = None
        copy.add(new)
        return copy

    def least_change(self, old: Costs, new: Costs) -> int:
        """A quick lower bound on what `exchanged(old, new)` would add to the cost."""
        change: int = min(map(add, new, self._prices)) - min(map(add, old, self._prices))
        return change

    def add(self, costs: Costs) -> None:
        """Dijkstra's search for the cheapest chain of boxes that give way, up to a free goal."""
        holders, prices = self._holders, self._prices
        distances = [cost + price for cost, price in zip(costs, prices, strict=True)]
        taken_from = [-1] * len(prices)
        unsettled, settled = list(range(len(prices))), []
        while holder := holders[goal := min(unsettled, key=distances.__getitem__)]:
            unsettled.remove(goal)
            settled.append(goal)
            so_far = distances[goal] - holder[goal] - prices[goal]
            for other in unsettled:
                if (distance := so_far + holder[other] + prices[other]) < distances[other]:
                    distances[other], taken_from[other] = distance, goal
        for other in settled:
            prices[other] += distances[goal] - distances[other]
        while (earlier := taken_from[goal]) >= 0:
            holders[goal], goal = holders[earlier], earlier
        holders[goal] = costs
