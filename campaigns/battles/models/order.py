from functools import lru_cache

from django.db import models

from akkad.rules.battle.orders import Order
from akkad.stored import ORDER
from akkad.stored.filing import Carried
from campaigns.battles.models.battle import Battle

COLUMNS = "battle round unit data sentence prose by_name place version written_at resolved_in"


@lru_cache(maxsize=512)
def stored_order(data: str) -> Order:
    """A page asks for each several times."""
    return ORDER.loads(data)


class OrderRow(models.Model):
    round = models.PositiveIntegerField()
    unit = models.CharField(max_length=32)  # a sheet's uid, or an enemy's id
    data = models.TextField()
    sentence = models.TextField()
    prose = models.TextField(blank=True)
    by_name = models.CharField(max_length=150, blank=True)  # blank for a suggestion
    place = models.PositiveIntegerField()
    version = models.PositiveIntegerField(default=1)  # differs whenever the order does
    written_at = models.PositiveIntegerField(default=0)  # a step's number
    resolved_in = models.PositiveIntegerField(null=True)  # likewise

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.sentence

    @property
    def order(self) -> Order:
        return stored_order(self.data)

    @order.setter
    def order(self, order: Order) -> None:
        self.unit, self.data = order.unit, ORDER.dumps(order).decode()


class PostedOrder(OrderRow):
    """It outlives its resolving, so that a rewind brings it back."""

    battle = models.ForeignKey(Battle, models.CASCADE, related_name="orders")

    in_files = Carried("battles.postedorder", COLUMNS)

    class Meta:
        ordering = ["place"]
        constraints = [models.UniqueConstraint(fields=["battle", "round", "unit"], name="one_order_a_round")]


class ShelvedOrder(OrderRow):
    """One that was replaced, or that belongs to play which was taken back."""

    battle = models.ForeignKey(Battle, models.CASCADE, related_name="shelved_orders")

    in_files = Carried("battles.shelvedorder", COLUMNS)
