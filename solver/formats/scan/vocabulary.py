"""People's words for the pieces, in English and Chinese, as parts of regular expressions."""

from __future__ import annotations

import re
from functools import lru_cache

_GOAL = "goal|target|dest(?:ination)?|storage|dock|目标点?|目標|目的地"
_EXIT = "exit|end(?:ing)?|finish|终点|終點|出口"
_BOX = "box|crate|箱子?"
_PLAYER = "player|pusher|worker|man|hero|keeper|agent|robot|person|玩家|人物|小人|工人|角色|主角|人"
_ON_GOAL = (
    r"[ _-]{0,2}(?:on|in|at|over|and|[+&在与和]|位于|到达)[ _-]{0,2}(?:(?:an?|the)[ _])?"
    f"(?:{_GOAL}|{_EXIT})"
)

# A phrase stands before the words that it begins with.
WORDS = {
    "box-on-goal": f"(?:{_BOX})(?:es|s)?{_ON_GOAL}",
    "player-on-goal": f"(?:{_PLAYER}){_ON_GOAL}",
    "goal": f"(?:(?:box |箱子的?)(?=[gtd目]))?(?:{_GOAL})",
    "box": _BOX,
    "player": _PLAYER,
    "start": "start(?:ing)?|entrance|entry|begin|source|src|起点|起點|入口",
    "exit": _EXIT,
    "wall": "wall|obstacle|blocked|barrier|fence|brick|impassable|[墙牆][壁体]?|围墙|障[碍礙]物?"
    "|不[可能](?:以)?(?:走|通[行过])",
    "floor": "(?:not |un)blocked|floor|free|empty|open|path|space|passage|road|ground"
    "|background|walkable|passable|blank|corridor"
    "|空[地白格]?|地[板面]|[通道]?路|通道|可以?(?:走|通[行过])",
}
PIECE = "(?i:" + "|".join(WORDS.values()) + ")"

_FILLER = re.compile(
    r"""\b(?:an?|the|is|are|at|and|or|to|from|of|in|on|as|with|for|here|where|while|this|each|my|our
    |we|you|it|its|s|can|use[sd]?|means?|legend|key|tiles?|symbols?|map|maze|grid|board|matrix|level
    |note|cells?|squares?|spaces?|values?|positions?|points?|locations?|coordinates?|corner|rows?
    |col(?:umn)?s?|x|y|go|find|shortest|path|way|route)\b|其中|地图|迷宫|位置|坐标|说明|[的用从到]""",
    re.IGNORECASE | re.VERBOSE,
)
_OTHER_TOPIC = re.compile(
    r"""\b(?:print|output|return|check|visit|example|e\.g|test|todo|old\b|previous|earlier|was\b
    |were\b|used\ to|if\b|not\b|default|result|solution|draw|display|instead|version|try\b)
    |打印|输出|返回|例如|示例|如果|判断|访问|以前|原来""",
    re.IGNORECASE | re.VERBOSE,
)


def is_only_statement(rest: str, facts: int) -> bool:
    """Whether a remark does nothing but state its facts. `rest` is the remark without them."""
    words = re.findall(r"[A-Za-z]{2,}|[\u4e00-\u9fff]{1,2}", _FILLER.sub(" ", rest))
    return len(words) <= 2 * (facts - 1) and not is_about_something_else(rest)


def is_about_something_else(remark: str) -> bool:
    return bool(_OTHER_TOPIC.search(remark))


@lru_cache(maxsize=256)
def piece_named(word: str) -> str:
    """For what `PIECE` has matched."""
    return next(piece for piece, words in WORDS.items() if re.fullmatch(words, word, re.IGNORECASE))
