"""Stock keeping."""
import os
from typing import TypeAlias

MAX_ITEMS = 100
Sku: TypeAlias = str
type Counts = dict[Sku, int]
double = lambda n: n * 2


class Shelf(Base):
    """Holds items.

    One shelf per aisle.
    """

    unit = "piece"

    def __init__(self, name: str):
        self.name = name
        self.counts: Counts = {}

    @property
    def total(self) -> int:
        return sum(self.counts.values())

    async def restock(
        self,
        sku: Sku,  # größe 📦
        amount: int = 1,
    ) -> None:
        def clamp(n):
            return min(n, MAX_ITEMS)

        self.counts[sku] = clamp(amount)
        # A trailing comment is outside the span.

    class Meta:
        ordering = ["name"]


if os.name == "nt":

    def home():
        return os.environ["USERPROFILE"]
