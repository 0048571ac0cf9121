"""The English of every message. `messages.render` says how a template is filled."""

from . import files, lessons, levels, links, mazes, pictures, report, solving

PARTS = levels, solving, files, links, pictures, report, lessons, mazes
ENGLISH = {code: template for part in PARTS for code, template in part.WORDS.items()}
