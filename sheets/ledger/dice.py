"""The campaign's dice: each roll is an HMAC of its secret and a key that says what the roll is for."""

import hmac
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from akkad.web.queries import insert_rows
from sheets.models import Party, RevealedSecret, Roll
from sheets.models.ledger import key_of
from sheets.models.party import new_secret, seal_of


def derive_roll(secret: str, key: str, sides: int) -> int:
    return int(hmac.new(secret.encode(), key.encode(), "sha256").hexdigest(), 16) % sides + 1


def ref_of(scope: str, purpose: str, sides: int) -> str:
    return seal_of(key_of(scope, purpose, sides))[:16]


def reveal(party: Party, occasion: str) -> str:
    """Gives up the secret and seals a new one, so that no known secret ever makes a roll. Needs the lock."""
    secret, party.dice_secret = party.dice_secret, new_secret()
    party.save(update_fields=["dice_secret"])
    RevealedSecret.objects.create(party=party, secret=secret, seal=seal_of(secret), occasion=occasion)
    return f"The dice secret is revealed, and the next one is sealed as {party.seal}."


class DiceCup:
    """The rolls of one transaction. Stored ones are read in one query, and new ones saved in another."""

    def __init__(self, party: Party) -> None:
        self._party = party
        self._unread: set[str] = set()
        self._read: set[str] = set()
        self._results: dict[tuple[str, str, int], int] = {}
        self._new: list[tuple[str, str, int, str, str, str, bool, int]] = []
        self._thrown: list[dict[str, Any]] = []

    def expect(self, scopes: Iterable[str]) -> None:
        self._unread.update(set(scopes) - self._read)

    def roll(self, scope: str, purpose: str, sides: int, label: str, veiled: bool = False) -> int:
        if scope not in self._read:
            self.expect([scope])
            stored = self._party.rolls.filter(scope__in=self._unread).values_list(
                "scope", "purpose", "sides", "result"
            )
            self._results.update({row[:3]: row[3] for row in stored})
            self._read, self._unread = self._read | self._unread, set()
        identity, ref = (scope, purpose, sides), ref_of(scope, purpose, sides)
        if identity not in self._results:
            secret = self._party.dice_secret
            result = self._results[identity] = derive_roll(secret, key_of(*identity), sides)
            self._new.append((*identity, label[:300], seal_of(secret), ref, veiled, result))
        result = self._results[identity]
        self._thrown.append({"ref": ref, "purpose": purpose, "sides": sides, "result": result})
        return result

    def take_thrown(self) -> list[dict[str, Any]]:
        """The rolls since the last call, for the act that used them."""
        thrown, self._thrown = self._thrown, []
        return thrown

    def save(self) -> None:
        insert_rows(Roll, "scope purpose sides label seal ref veiled result", self._new, party=self._party)
        self._new = []


@dataclass(frozen=True)
class SealedDice:
    """The cup as the rules see it: dice for one sheet, or one of anything else that rolls."""

    cup: DiceCup
    scope: str
    whose: str
    veiled: bool = False

    def roll(self, sides: int, purpose: str) -> int:
        label = f"{self.whose}: {purpose.replace('/', ', ')}"
        return self.cup.roll(self.scope, purpose, sides, label, self.veiled)
