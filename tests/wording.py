"""Finds a message in the page's text by its code, so that rewording switches no check off."""

import json
import re
from string import Formatter

from fakes import WORDS
from solver.messages import ENGLISH

TEMPLATES = ENGLISH | json.loads(WORDS)


def says(text, code):
    """Whatever its values are. A code that no longer exists raises `KeyError`."""
    template = TEMPLATES[code]
    forms = [template] if isinstance(template, str) else template
    return any(re.search(_pattern(form), text) for form in forms)


def _pattern(template):
    return ".*".join(re.escape(literal) for literal, *_ in Formatter().parse(template))
