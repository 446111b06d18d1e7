"""`Bounds`: a whole number that is known only to lie between two proved limits."""

from dataclasses import dataclass
from functools import total_ordering


@total_ordering
@dataclass(frozen=True, eq=False)
class Bounds:
    """A proved lower and a proved upper bound. Only when they meet does it stand for a number."""

    lower: int
    upper: int

    @property
    def exact(self) -> bool:
        return self.lower == self.upper

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Bounds):
            return (self.lower, self.upper) == (other.lower, other.upper)
        return self.exact and bool(self.upper == other)

    def __lt__(self, other: "Bounds | float") -> bool:
        """Compare as a number. Raises ValueError unless the bounds are exact."""
        return self.__index__() < (int(other) if isinstance(other, Bounds) else other)

    def __hash__(self) -> int:
        return hash(self.upper if self.exact else (self.lower, self.upper))

    def __index__(self) -> int:
        if not self.exact:
            raise ValueError(f"it is only proved to be {self}")
        return self.upper

    def __sub__(self, amount: int) -> "Bounds":
        return self + -amount

    def __add__(self, amount: int) -> "Bounds":
        return Bounds(self.lower + amount, self.upper + amount)

    def __str__(self) -> str:
        return str(self.upper) if self.exact else f"between {self.lower} and {self.upper}"
