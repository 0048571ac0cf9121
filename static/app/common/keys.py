"""The keys that stand for a direction."""

from solver.directions import BY_LETTER, DIRECTIONS

DIRECTION_KEYS = {f"arrow{direction.name}": direction for direction in DIRECTIONS} | {
    key: BY_LETTER[letter] for key, letter in zip("wasd", "uldr", strict=True)
}


def key_for(letter: str) -> str:
    return f"arrow{BY_LETTER[letter].name}"
