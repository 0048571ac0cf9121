"""Works out coordinates such as `(len(maze) - 1, N - 2)`. No code is run."""

from __future__ import annotations

import ast
import operator
import re
import warnings
from collections.abc import Mapping
from typing import TypeAlias

Computed: TypeAlias = "int | tuple[Computed, ...] | None"

LONGEST = 300
_OPERATORS = {ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul}
_LENGTH = re.compile(r"(\w++(?:\[0\])?)\.(?:[lL]ength|size\(\)|len\(\))")


class Calculator:
    def __init__(self, variables: Mapping[str, str], grid: str, height: int, width: int) -> None:
        """`variables` has each one's expression, and `grid` is the name of the grid's."""
        self._variables, self._shape = variables, (height, width)
        self._values: dict[str, Computed] = {grid: ((None,) * width,) * height}
        self._grid = grid

    def numbers(self, expression: str) -> list[int]:
        """A number, a pair, or a list of pairs, flattened. Empty if any part is unknown."""
        value = self._parse(expression)
        parts = value if isinstance(value, tuple) else (value,)
        flat = [
            it for part in parts[:1000] for it in (part if isinstance(part, tuple) else (part,))
        ]
        numbers = [it for it in flat if isinstance(it, int)]
        return numbers if len(numbers) == len(flat) else []

    def _parse(self, expression: str) -> Computed:
        if len(expression) > LONGEST:
            return None
        python = _LENGTH.sub(r"len(\1)", expression).replace("new ", "").replace("std::", "")
        try:
            with warnings.catch_warnings(action="ignore"):
                return self._value(ast.parse(f"({python})", mode="eval").body)
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            return None

    def _value(self, node: ast.expr) -> Computed:
        match node:
            case ast.Constant(int(number)):
                return number
            case ast.Name(name):
                if name not in self._values:
                    self._values[name] = None  # So that `n = n + 1` is unknown.
                    self._values[name] = self._parse(self._variables.get(name, "None"))
                return self._values[name]
            case ast.Tuple(items) | ast.List(items) | ast.Set(items):
                return tuple(map(self._value, items))
            case ast.Attribute(ast.Name(name), "shape") if name == self._grid:
                return self._shape
            case ast.Call(ast.Name("len"), [argument]):
                value = self._value(argument)
                return len(value) if isinstance(value, tuple) else None
            case ast.Call(ast.Name(name), [a, b]) if name[0].isupper() or name == "make_pair":
                return self._value(a), self._value(b)
            case ast.Subscript(whole, ast.Constant(int(index))):
                value = self._value(whole)
                return value[index] if isinstance(value, tuple) and index < len(value) else None
            case ast.BinOp(left, sign, right) if type(sign) in _OPERATORS:
                x, y = self._value(left), self._value(right)
                if isinstance(x, int) and isinstance(y, int) and abs(x) + abs(y) < 100_000:
                    return int(_OPERATORS[type(sign)](x, y))
        return None
