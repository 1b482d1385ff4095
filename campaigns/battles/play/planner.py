"""What the writer of an order can do next, and what to expect of it."""

from collections.abc import Collection

from django.utils.functional import cached_property

from akkad.rules.battle import planning
from akkad.rules.battle.acting import rehearse
from akkad.rules.battle.approach import closing_on
from akkad.rules.battle.orders import ATTACKS, Action, Command, Order, Question, move_to
from akkad.rules.battle.peril import Exposure, Peril, exposure, peril
from akkad.rules.battle.planning import Option, Preview
from akkad.rules.battle.regions import beside, holds, region
from akkad.rules.battle.scenario.cast import talks
from akkad.rules.battle.scenario.deeds import tiles_to
from akkad.rules.battle.scenario.vocabulary import Goal
from akkad.rules.battle.state import Battle as State
from akkad.rules.battle.state import Unit
from akkad.rules.battle.supposing import terms
from akkad.rules.battle.threat import threats
from akkad.rules.battle.tiles import Tile, spans_text
from akkad.rules.frozen import replace
from akkad.rules.refusal import Refusal
from akkad.rules.rulebook import Rulebook
from campaigns.battles.forecast.panel import Panel, panel_of
from campaigns.battles.play.drafting import Draft
from campaigns.battles.play.footing import Footing

MOST_BUTTONS = 12  # more answers than this go in a list
MOST_HOPES = 2


class Planner:
    def __init__(
        self, state: State, book: Rulebook, draft: Draft, notice: str = "", footing: Footing | None = None
    ) -> None:
        """Whatever of the draft has become impossible is dropped, and `notice` says why."""
        self.state, self.book, self.notice, self.footing = state, book, notice, footing
        self.question: Question | None = None
        while draft.turn.actions:
            try:
                self.question = planning.question(state, book, draft.turn)
                break
            except Refusal as refusal:
                self.notice, draft = f"Part of the order is not possible. {refusal}", draft.without_last()
        self.draft = draft
        self._kin: dict[Draft, Planner] = {}  # empty while it is alone, so that it is freed at once

    def about(self, draft: Draft) -> "Planner":
        """For another draft on the same ground. Those made so share their work."""
        if draft == self.draft:
            return self
        if draft not in self._kin:
            self._kin.setdefault(self.draft, self)
            self._kin[draft] = other = Planner(self.state, self.book, draft, footing=self.footing)
            other._kin = self._kin
        return self._kin[draft]

    @property
    def is_asking(self) -> bool:
        return self.question is not None and not self.question.optional

    @property
    def _settled(self) -> Order:
        return (self.draft.without_last() if self.is_asking else self.draft).turn

    @cached_property
    def after(self) -> State:
        """With the moves so far made."""
        stage = planning.stage(self.state, self.book, self.draft.order.unit)
        return rehearse(stage, self.draft.order.unit, self._settled.actions).scene.battle

    @property
    def unit(self) -> Unit:
        return self.after.unit(self.draft.order.unit)

    @property
    def path(self) -> tuple[Tile, ...]:
        return planning.route(self.state, self.book, self._settled)

    @property
    def shown(self) -> State:
        """The whole state, with the changes of `after`, which has only what the unit's side sees."""
        if self.after is self.state:
            return self.state
        return replace(self.state, units=tuple((self.state.by_id | self.after.by_id).values()))

    @property
    def _before_move(self) -> Draft:
        """A tap on another tile changes the last move rather than adding one."""
        actions = self.draft.turn.actions
        return self.draft.without_last() if actions and actions[-1].command is Command.MOVE else self.draft

    @cached_property
    def destinations(self) -> Collection[Tile]:
        if self.question:
            return ()
        if self._before_move != self.draft:
            return self.about(self._before_move)._reached
        return self._reached

    @cached_property
    def _reached(self) -> Collection[Tile]:
        reached = planning.destinations(self.state, self.book, self.draft.turn)
        return reached if len(reached) > 1 else ()

    @property
    def before_command(self) -> "Planner | None":
        """If the turn ends with its command."""
        actions = self.draft.turn.actions
        is_commanded = actions and not self.question and not actions[-1].command.is_free
        return self.about(self.draft.without_last()) if is_commanded else None

    @property
    def stands(self) -> Collection[Tile]:
        """Where a tap moves the unit: onward, or else to give its command from another tile."""
        earlier = self.before_command
        return self.destinations or (earlier.destinations if earlier else ())

    @cached_property
    def options(self) -> list[Option]:
        return [] if self.question else planning.options(self.state, self.book, self.draft.turn)

    def _taking(self, option: Option) -> Draft:
        """A question with one answer is not worth a tap."""
        draft, asked = self.draft.then(option.action), option.question
        return draft.picking(asked.choices[0].value) if asked and len(asked.choices) == 1 else draft

    def offers(self) -> list[tuple[Option, Draft]]:
        return [(option, self._taking(option)) for option in self.options if not option.reason]

    @cached_property
    def _open(self) -> set[tuple[str, ...]]:
        return {
            (option.action.command, option.action.piece, *answer)
            for option in self.options
            if not option.reason
            for answer in ([[each.value] for each in option.question.choices] if option.question else [[]])
        }

    def allows(self, action: Action) -> bool:
        """As far as its first answer."""
        return (action.command, action.piece, *action.picks[:1]) in self._open

    def other_weapons(self) -> list[tuple[Option, Draft]]:
        """For the same attack from the same tile."""
        earlier = self.before_command
        if not earlier or (last := self.draft.turn.actions[-1]).command not in ATTACKS:
            return []
        aimed = ((each, replace(each.action, picks=last.picks[:1])) for each in earlier.options)
        return [
            (option, earlier.draft.then(action))
            for option, action in aimed
            if action.command in ATTACKS
            and option.action != replace(last, picks=())
            and earlier.allows(action)
        ]

    def closed(self) -> list[Option]:
        """Once nothing is open the turn is whole, and needs no excuses."""
        closed = [option for option in self.options if option.reason]
        return closed if len(closed) < len(self.options) else []

    def answers(self) -> list[tuple[str, Draft]]:
        """None if there are too many for buttons."""
        choices = self.question.choices if self.question else ()
        few = choices if len(choices) <= MOST_BUTTONS else ()
        return [(choice.label, self.draft.picking(choice.value)) for choice in few]

    @cached_property
    def attacks(self) -> dict[Tile, Draft]:
        """What a tap on a foe means: an attack with the weapon in hand, or else the first that reaches."""
        held = {piece.id for piece in self.unit.fighter.character.gear if piece.equipped}
        options = sorted(self.options, key=lambda option: option.action.piece not in held)
        return {
            choice.tile: self.draft.then(option.action).picking(choice.value)
            for option in reversed(options)
            if option.action.command is Command.ATTACK and option.question
            for choice in option.question.choices
            if choice.tile and choice.value in self.after.by_id
        }

    def tapped(self, tile: Tile) -> Draft:
        if self.question:
            there = [choice for choice in self.question.choices if choice.tile == tile]
            if len(there) != 1:
                raise Refusal(f"{tile} does not answer this: {self.question.prompt}")
            return self.draft.picking(there[0].value)
        if tile in self.destinations:
            before = self._before_move
            return before if self.about(before).unit.tile == tile else before.then(move_to(tile))
        if tile in self.stands and self.before_command:
            moved, command = self.before_command.tapped(tile), self.draft.turn.actions[-1]
            is_kept = self.about(moved).allows(command) and self.about(moved.then(command)).draft != moved
            return moved.then(command) if is_kept else moved
        if tile in self.attacks and self.after.standing[tile] not in self.listeners:
            return self.attacks[tile]
        other = self.after.standing.get(tile)
        if other is None:
            raise Refusal(f"{self.unit.name} cannot move to {tile} now.")
        if talk := self._talks_with(other):
            return talk
        if self.after.are_hostile(self.unit, other):
            return self._aimed_at(other)
        raise Refusal(f"{other.name} is at {tile}. Move within reach, then choose a command.")

    @cached_property
    def listeners(self) -> list[Unit]:
        ids = {each.listener for each in talks(self.state) if each.speaker == self.draft.order.unit}
        return [unit for unit in self.after.standing.values() if unit.id in ids]

    def _talks_with(self, other: Unit) -> Draft | None:
        """A tap on one who will talk means Talk, from the safest tile beside them, and never an attack."""
        if other not in self.listeners:
            return None
        actions, talk = self.draft.turn.actions, Action(Command.TALK, picks=(other.id,))
        is_open = any(each.action.command is Command.TALK and not each.reason for each in self.options)
        if is_open and self.unit.tile.distance(other.tile) == 1:
            return self.draft.then(talk)
        if actions and (actions[-1].command is Command.MOVE or not actions[-1].command.is_free):
            return self.about(self.draft.without_last())._talks_with(other)
        if beside := [tile for tile in self.destinations if tile.distance(other.tile) == 1]:
            safest = min(beside, key=lambda tile: (len(self._threats.get(tile, ())), tile))
            return self.draft.then(move_to(safest)).then(talk)
        raise Refusal(f"{self.unit.name} cannot get beside {other.name} to talk. To attack, choose a weapon.")

    @property
    def hints(self) -> list[str]:
        """What the scenario offers within this move, until the turn has its command."""
        if not all(action.command.is_free for action in self.draft.turn.actions):
            return []
        unit, reached = self.unit, {*self.destinations, self.unit.tile}
        near = [each for each in self.listeners if reached.intersection(each.tile.neighbours)]
        hints = [f"Tap {each.name} to talk." for each in near]
        for goal in (Goal.SEIZE, Goal.ESCAPE):
            tiles = [tile for tile in tiles_to(self.state, unit, goal) if tile in reached]
            if unit.tile in tiles:
                hints.append(f"Standing here is not enough: choose {goal.title()}.")
            elif tiles:
                hints.append(f"{unit.name} can {goal} at {spans_text(tiles, ' or ')}.")
        return hints

    def _aimed_at(self, foe: Unit) -> Draft:
        """A tap on a foe that cannot be struck as the order stands changes its last command and move."""
        actions = self.draft.turn.actions
        if actions and (actions[-1].command is Command.MOVE or not actions[-1].command.is_free):
            return self.about(self.draft.without_last()).tapped(foe.tile)
        return self.draft.with_turn(closing_on(self.state, self.book, self.draft.turn, foe))

    @cached_property
    def _threats(self) -> dict[Tile, list[Unit]]:
        unit, stem = self.unit, self.about(self.draft.stem)
        if stem is not self and unit.tile in stem.destinations and self.stands is stem.destinations:
            return stem._threats
        return threats(self.state, self.book, unit.side, unit.id, region([*self.stands, unit.tile]))

    @property
    def _sighted(self) -> State | None:
        return self.footing.now if self.footing else None

    def peril(self) -> Peril:
        later = [each.order for each in self.footing.later] if self.footing else []
        return peril(self.state, self.book, self._settled, later, self._sighted)

    def exposure(self) -> dict[Tile, Exposure]:
        tiles = {*self.stands, self.unit.tile}
        return exposure(self.shown, self.book, self.unit, sorted(tiles), self._sighted)

    @property
    def terms(self) -> str:
        """To go before the sentence of the first choice."""
        return "" if self.draft.on_fallback else terms(self.state, self.draft.order)

    def hopes(self) -> list[tuple[Unit, Draft]]:
        """Before the first tap: the foes in the unit's way that earlier orders attack."""
        draft, order = self.draft, self.draft.order
        if draft.on_fallback or order.actions or not (self.footing and self.footing.attacked):
            return []
        near = beside(region([*self.destinations, self.unit.tile]))
        foes = (
            foe for foe in self.footing.assumable if foe.id in self.footing.attacked and holds(near, foe.tile)
        )
        return [(foe, draft.with_terms((*order.assumes, foe.id), order.after)) for foe in foes][:MOST_HOPES]

    def assumptions(self) -> list[tuple[Unit, Draft]]:
        """Each with the draft that drops it."""
        order = self.draft.order
        return [
            (foe, self.draft.with_terms((each for each in order.assumes if each != foe.id), order.after))
            for foe in (self.footing.assumed if self.footing else ())
        ]

    @property
    def unwaiting(self) -> Draft:
        return self.draft.with_terms(self.draft.order.assumes, "")

    @property
    def targets(self) -> set[Tile]:
        asked = [choice.tile for choice in self.question.choices if choice.tile] if self.question else []
        return {*asked, *self.attacks, *(bout.target.tile for bout in self.preview.bouts)}

    @cached_property
    def preview(self) -> Preview:
        return planning.preview(self.state, self.book, self._settled)

    def forecasts(self) -> list[dict[str, Panel]]:
        """Each as the forecast's own template takes it."""
        return [
            {"result": panel_of(bout.engagement, bout.forecast)}
            for bout in self.preview.bouts
            if bout.engagement
        ]

    @cached_property
    def other_half(self) -> str:
        """The sentence of the order while its fallback is written, or the reverse."""
        other = self.switched.turn
        if not (other.actions or self.draft.on_fallback):
            return ""
        try:
            ground = self.footing.ground(not self.draft.on_fallback) if self.footing else self.state
            opening = terms(ground, self.draft.order) if self.draft.on_fallback else ""
            return opening + planning.sentence(ground, self.book, other)
        except Refusal as refusal:
            return f"Not possible as it stands. {refusal}"

    @property
    def afresh(self) -> Draft:
        return Draft(Order(self.draft.order.unit))

    @cached_property
    def switched(self) -> Draft:
        """From the first choice to the fallback, or back."""
        return Draft(self.draft.order, not self.draft.on_fallback)

    @property
    def without_fallback(self) -> Draft:
        return Draft(replace(self.draft.order, fallback=()))
