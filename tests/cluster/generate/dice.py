"""Random choices that read well in a generator."""

import random
from typing import TypeVar

from recorder.api import Json

T = TypeVar("T")


class Dice(random.Random):
    def chance(self, percent: int) -> bool:
        return self.randrange(100) < percent

    def pick(self, *options: T) -> T:
        return self.choice(options)

    def some(self, options: list[T], low: int, high: int) -> list[T]:
        return self.sample(options, min(len(options), self.randint(low, high)))

    def maybe(self, percent: int, **fields: object) -> Json:
        """The fields, or nothing: for `|=` and `**`."""
        return fields if self.chance(percent) else {}
