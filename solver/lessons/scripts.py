"""A learner's script as text: how it begins, and what it defines. Nothing here runs it."""

from __future__ import annotations

import re
from collections.abc import Callable
from textwrap import dedent

from ..level import Kind
from ..messages import Message
from .outcome import FUNCTIONS, MAX_SOURCE
from .prose import STRING_OR_COMMENT, without_prose

# Not Python's parser, as a script with a slip in it is still one that someone wants to mend.
_DEFINITION = re.compile(
    STRING_OR_COMMENT + r"| ^def[ \t]++(\w++)[ \t]*+\( | ^(\w++)[ \t]*+=[ \t]*+lambda\b",
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)
_PARAMETERS = {Kind.MAZE: "maze_map", Kind.SOKOBAN: "rows"}
_COMMENTS = {
    Kind.MAZE: ("hint_maze_map", "hint_ends", "hint_extras", "hint_compass", "hint_visit"),
    Kind.SOKOBAN: ("hint_rows", "hint_pieces", "hint_lurd", "hint_visit"),
}


def starter(kind: Kind, say: Callable[[Message], str] = str) -> str:
    """An empty function. `say` words its comments in the person's language."""
    lines = [line for code in _COMMENTS[kind] for line in say(Message(code)).splitlines()]
    comments = "".join(f"    # {line}\n" for line in lines)
    return f'def {FUNCTIONS[kind]}({_PARAMETERS[kind]}):\n{comments}    return ""\n'


def kinds_solved_by(text: str) -> list[Kind]:
    """Those whose function the script defines at its top level, a maze's first."""
    if len(text) > MAX_SOURCE or not any(name in text for name in FUNCTIONS.values()):
        return []
    defined = {found[1] or found[2] for found in _DEFINITION.finditer(script_in(text))}
    return [kind for kind, name in FUNCTIONS.items() if name in defined]


def script_in(text: str) -> str:
    """The code in what someone has pasted or opened."""
    return without_prose(tidied(text))


def tidied(source: str) -> str:
    """Without what copying adds: a byte order mark, other line ends, common indentation."""
    return dedent(re.sub(r"\r\n?", "\n", source.removeprefix("\ufeff")))
