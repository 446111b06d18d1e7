"""A number known only as far as it is proved."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Bounds:
    """A proved lower and a proved upper bound. It prints as one number only when they meet."""

    lower: int
    upper: int

    @property
    def exact(self) -> bool:
        return self.lower == self.upper

    def __add__(self, amount: int) -> "Bounds":
        return Bounds(self.lower + amount, self.upper + amount)

    def __str__(self) -> str:
        return str(self.upper) if self.exact else f"between {self.lower} and {self.upper}"
