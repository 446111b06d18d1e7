"""A number with its noun, for screens, reports and messages alike."""


def count(number: int, noun: str) -> str:
    """Such as "1 ghost" or "1,200 rounds"."""
    plural = "vertices" if noun == "vertex" else f"{noun}s"
    return f"{number:,} {noun if number == 1 else plural}"
