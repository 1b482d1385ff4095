from collections.abc import Iterable, Iterator
from typing import Any

from akkad.rules.builds import BUILDS
from akkad.rules.character import Character
from akkad.rules.commerce import has_room, receive
from akkad.rules.creation.verdict import Verdict, begin_play, blank_character
from akkad.rules.creation.veterans import carry_on, progress_lines
from akkad.rules.derived import derive
from akkad.rules.differences import differences, differences_in_play
from akkad.rules.levels import XP_PER_LEVEL, gain_xp, level_cap
from akkad.rules.milestones import picks_owed, swaps_owed
from akkad.rules.perks import PERKS, is_unused
from akkad.rules.refusal import Refusal
from akkad.rules.results import change_purse
from akkad.rules.rulebook import Rulebook
from akkad.rules.terms import Stat
from akkad.rules.wording import listed
from akkad.stored import CHARACTER
from akkad.web.addresses import address
from sheets.builder.judging import judge
from sheets.figures import Figures
from sheets.ledger.writer import Ledger
from sheets.models import Act, Sheet, Status
from sheets.models.party import AKKAD
from sheets.models.sheet import APPROVED
from sheets.operations import fall, level_lines
from sheets.systems.adapter import JOINS, Errand, State, System


def _is_owed(character: Character, closed_chapter: int | None) -> bool:
    perks = closed_chapter and any(is_unused(character, perk, closed_chapter) for perk in PERKS)
    return bool(perks or picks_owed(character) or swaps_owed(character))


def require_known(names: Iterable[str], book: Rulebook) -> None:
    if unknown := set(names) - book.gear.keys() - book.traits.keys():
        raise ValueError(f"it names “{min(unknown)}”, which is not in its rules")


class Akkad(System):
    key = AKKAD
    name = "The Dweomer of Akkad"
    keeps_store = True
    summary = "Growths, gear and a shop, with battles in the manner of Fire Emblem."

    def template(self, akkads: str) -> str:
        return akkads

    def log_kinds(self) -> list[tuple[str, str]]:
        return [(kind.value, str(kind.label)) for kind in Act.Kind]

    def inspect(self, status: Status, state: State, book: Rulebook) -> None:
        character = CHARACTER.load(state)
        if not character.stats.keys() == character.growths.keys() == set(Stat):
            raise ValueError("a character lacks a stat")
        derive(character, book)
        if status in APPROVED:
            require_known(
                [*(one.name for one in character.gear), *(one.name for one in character.traits)], book
            )

    def first_state(self, build: str) -> State:
        character = BUILDS[build].character if build in BUILDS else blank_character()
        return CHARACTER.dump(character)

    def check(self, sheet: Sheet, book: Rulebook) -> Verdict:
        return judge(sheet, book)

    def figures(self, sheet: Sheet) -> dict[str, Any]:
        character = sheet.character
        progress = progress_lines(character, sheet.book) if sheet.veteran else []
        return {"character": character, "figures": Figures(character, sheet.book), "progress": progress}

    def headline(self, sheet: Sheet) -> str:
        return f"Level {sheet.glance.level}"

    def differences(self, before: State, after: State) -> list[str]:
        was, now = CHARACTER.load(before), CHARACTER.load(after)
        return [*differences(was, now), *differences_in_play(was, now)]

    def errands(self, sheet: Sheet, closed_chapter: int | None) -> Iterator[Errand]:
        if sheet.is_in_company and _is_owed(sheet.character, closed_chapter):
            url = address("campaigns:intermission", sheet.party_id)
            yield Errand(f"{sheet} has something to do between chapters.", "See the checklist", url)
        if sheet.is_in_company and (unseen := sheet.unseen_levels):
            level = unseen[-1].level
            news = f"reached level {level}!" if level > sheet.level_seen else f"new rolls for level {level}."
            yield Errand(f"{sheet} has {news}", "See the rolls", sheet.get_absolute_url())

    def advance(self, sheet: Sheet, was: State, now: State) -> Errand | None:
        if now["level"] <= was["level"]:
            return None
        reached = f"{sheet} has reached level {now['level']}."
        return self.unclaimed(sheet) or Errand(reached, "See the rolls", sheet.get_absolute_url())

    def unclaimed(self, sheet: Sheet) -> Errand | None:
        if not (owed := picks_owed(sheet.character)):
            return None
        sentence = f"{sheet} has reached level {sheet.character.level}, and has a trait to pick."
        return Errand(sentence, "Pick it", address("campaigns:pick", sheet.pk, owed[0]))

    def begin_play(self, ledger: Ledger, sheet: Sheet, level: int, aurums: int) -> tuple[str, list[str]]:
        if level > level_cap(ledger.book):
            raise Refusal(f"The level cap is {level_cap(ledger.book)}.")
        if sheet.veteran:
            brought = progress_lines(sheet.character, ledger.book)
            sheet.character = carry_on(sheet.character, ledger.book, sheet.uid)
            return "is approved as imported, and joins the company", brought
        recruit = begin_play(sheet.character, ledger.book, sheet.uid)
        head_start = max(0, level - recruit.level) * XP_PER_LEVEL
        veteran = change_purse(gain_xp(recruit, ledger.book, head_start, ledger.dice(sheet)), aurums)
        sheet.character = veteran
        terms = [
            f" at level {veteran.level}" * (veteran.level > 1),
            f" with {aurums:,} extra Aurums" * bool(aurums),
        ]
        return "".join([JOINS, *terms]), level_lines(recruit, veteran)

    def fall(self, ledger: Ledger, sheet: Sheet) -> str:
        deed = "falls, leaving all gear to the company store" if sheet.character.gear else "falls"
        fall(ledger, sheet)
        return deed

    def revive(self, ledger: Ledger, sheet: Sheet) -> list[str]:
        """The revived take back whatever of theirs is still in the store."""
        death = sheet.changes.filter(after__status=Status.DEAD).exclude(before__status=Status.DEAD).last()
        carried = {piece.id for piece in CHARACTER.load(death.before["state"]).gear} if death else ()
        store, names = ledger.store(), []
        for piece in store.store.gear:
            if piece.id in carried and has_room(sheet.character, ledger.book):
                store.store = store.store.take(piece.id)[0]
                sheet.character = receive(sheet.character, ledger.book, piece)
                names.append(piece.name)
        return [f"takes back {listed(names)}"] if names else []
