"""Takes a script out of the post, mail or chat answer that it was copied with.

It goes by the look of each line, and not by Python's parser: a script with a slip in it is still
one that someone wants to mend, and a heading of one word is valid Python.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise
from keyword import iskeyword

STRING_OR_COMMENT = r"""
      \"\"\"(?:\\.|[^\\])*?(?:\"\"\"|\\?\Z) | '''(?:\\.|[^\\])*?(?:'''|\\?\Z)
    | "(?:[^"\\\n]|\\.)*+"? | '(?:[^'\\\n]|\\.)*+'? | \#[^\n]*+
"""
"""A verbose pattern, for `re.DOTALL`."""

_STRING_OR_COMMENT = re.compile(STRING_OR_COMMENT, re.VERBOSE | re.DOTALL)
_TOKEN = re.compile(STRING_OR_COMMENT + r"| \\\n | [][(){}\n]", re.VERBOSE | re.DOTALL)
_FENCE = re.compile(r"[ \t]*+(?:```|~~~)[`~ ]*+(\w*+)")
_PYTHON_FENCES = "", "py", "py3", "python", "python2", "python3"
_DEFINITION = re.compile(r"(?:def|class) +\w+ *[(:（]")
_STATEMENT = re.compile(
    r"""
      (?:if|elif|else|while|with|try|except|finally|class|match|async|pass|return|break|continue)\b
    | for\b.*\bin\b
    | [a-z_]\w*+\ (?!.*\w:$)           # Any other keyword, or a misspelt one.
    | [A-Za-z_][\w.]*+\ ?[(\[]         # A call or an index.
    | \w[\w.,*() ]*+(?::[^=]++)?[-+/%|&^<>]*+=
    | @[A-Za-z_] | [rRbBfFuU]{0,2}" | [][(){}]
    """,
    re.VERBOSE,
)
_SURELY_PROSE = re.compile(
    r"""
      [^\W\d][.?!]$ | \)[.?!]$ | 。    # The end of a sentence.
    | ://                              # An address.
    | ^(?:python|pip)3?\ [\w-]         # A command for the shell.
    | ^[A-Z]\w*+\ \(.*\):$             # A heading, such as "Solution (BFS):".
    """,
    re.VERBOSE,
)


def without_prose(text: str) -> str:
    """A script that has no prose around it stays as it is."""
    passages = list(_passages(text))
    if passages == [text]:
        return text
    return "\n\n\n".join(passage.strip("\n") for passage in passages) + "\n"


def _passages(text: str) -> Iterator[str]:
    """The stretches of code between lines of prose. Comments alone make none."""
    start = at = code_end = 0
    margin: int | None = None  # The passage's indentation, once it has a statement.
    language: str | None = None  # Of the Markdown fence that is open.
    while at < len(text):
        line_end = text.find("\n", at) + 1 or len(text)
        line = text[at:line_end]
        words = line.strip()
        indentation = len(line) - len(line.lstrip())
        if fence := _FENCE.match(line):
            language = fence[1].lower() if language is None else None
        elif language is None or language in _PYTHON_FENCES:
            if not words or words.startswith("#"):
                at = line_end
                continue
            is_in_block = margin is not None and indentation > margin
            if is_in_block or _looks_like_code(words):
                margin = margin if is_in_block else indentation
                at = code_end = _end_of_statement(text, at)
                continue
        if margin is not None:
            closes_fence = fence and language is None
            # Otherwise a comment after the code is a heading of the prose.
            yield _unindented(text[start : at if closes_fence else code_end], margin)
        start = at = line_end
        margin = None
    if margin is not None:
        yield _unindented(text[start:], margin)


def _unindented(passage: str, margin: int) -> str:
    return re.sub(rf"(?m)^[ \t]{{0,{margin}}}", "", passage)


def _looks_like_code(line: str) -> bool:
    if _DEFINITION.match(line):
        return True
    bare = _STRING_OR_COMMENT.sub(_blanked, line).strip()
    if not _STATEMENT.match(bare) or _SURELY_PROSE.search(bare):
        return False
    # Python never has two names in a row. The first word is excused: it may be a misspelt keyword.
    tokens = re.findall(r"\w+|\S", bare)[1:]
    return not any(_is_name(left) and _is_name(right) for left, right in pairwise(tokens))


def _blanked(found: re.Match[str]) -> str:
    """An apostrophe within a word, as in "here's", opens no string."""
    if found[0].startswith("#"):
        return ""
    before = found.string[max(0, found.start() - 3) : found.start()]
    is_apostrophe = found[0].startswith("'") and re.search(r"(?i)(?:\w{3}|[^\Wrbfu])$", before)
    return found[0] if is_apostrophe else '""'


def _is_name(token: str) -> bool:
    return token.isidentifier() and not iskeyword(token)


def _end_of_statement(text: str, start: int) -> int:
    """Strings, brackets and backslashes carry a statement over line ends, but not over a fence."""
    depth = 0
    for token in _TOKEN.finditer(text, start):
        if token[0] in ("(", "[", "{"):
            depth += 1
        elif token[0] in (")", "]", "}"):
            depth -= 1
        elif token[0] == "\n" and (depth <= 0 or _FENCE.match(text, token.end())):
            return token.end()
    return len(text)
