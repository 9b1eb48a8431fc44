"""The one public message of an order: its outcome first, and the working behind a button."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import islice
from typing import Any, Self

from skyref_bot.calls.acting import DISPUTE, TAP, buttons_for, stored_action
from skyref_bot.calls.call import Call
from skyref_bot.calls.outcome import Outcome
from skyref_bot.calls.wording import followed_by
from skyref_bot.commands.orders import pausing, telling, working
from skyref_bot.commands.orders.previewing import at_most
from skyref_bot.commands.orders.telling import Part
from skyref_bot.model.game import Game
from skyref_bot.model.order import Pause
from skyref_bot.model.reply import Button, Reply, Wording
from skyref_bot.pictures.picture import picture
from skyref_rules.core.errors import Unreadable
from skyref_rules.core.events import Destroyed, Moved, attacks_in
from skyref_rules.core.marks import player
from skyref_rules.core.ruling import Referee, Saying
from skyref_rules.core.words import clipped
from skyref_rules.orders.attacking import is_an_attack
from skyref_rules.orders.leaving_out import without_advice
from skyref_rules.orders.running import RunningOrder, owed_now
from skyref_rules.orders.stepping import OrderStep
from skyref_rules.orders.writing import written
from skyref_rules.play import words
from skyref_rules.play.action import State
from skyref_rules.play.judging import judge
from skyref_rules.play.menu import Menu
from skyref_rules.position import Position

_MOST_NOTES = 6
_MOST_BUTTONS = 10
_TARGET_FELL = "The target had fallen."


@dataclass
class Report:
    """Gathers what one message will tell. It lasts only as long as its command: the journal has all of it too."""

    before: Game
    seat: int
    lead: Reply | None = None
    """The reply to the command that let a paused order go on."""
    parts: list[Part] = field(default_factory=list)
    unspent: dict[str, list[int]] = field(default_factory=dict)
    """For each reason, the units whose action it left unspent."""
    actions_unspent: int = 0
    notes: list[str] = field(default_factory=list)
    closing: str = ""
    moves: list[Position] = field(default_factory=list)
    """After each entry that moved anything."""

    @classmethod
    async def resumed(cls, call: Call, seat: int, lead: Reply | None) -> Self:
        """It starts with any entries that were stored and never shown."""
        game, games, paused = call.game, call.store.games, call.game.notes.under_way[seat]
        spans = game.notes.spans_of(paused.running.first) if paused.running.first else ()
        unseen = [each for each in await working.entries_of(call, spans) if each.number > paused.shown_to]
        if not unseen:
            return cls(game, seat, lead=lead)
        before = replace(game, position=await games.position_after(game.id, unseen[0].number - 1))
        parts = [Part(Reply(each.answer), entry=each.number, roll=each.roll, hash=each.hash) for each in unseen]
        return cls(before, seat, lead=lead, parts=parts)

    @property
    def is_empty(self) -> bool:
        return not (self.parts or self.unspent or self.lead)

    def add(self, step: OrderStep, stored: Outcome) -> None:
        """Take a step as it was stored, with its roll and its footer."""
        stamp, task = stored.reply.stamp, None if step.declares else step.task
        assert stamp is not None
        if step.is_owed:
            task = self.parts[-1].task if self.parts else None
        self.parts.append(Part(stored.reply, *stamp, task, step.is_owed, stored.claims, stored.events))
        if stored.game and any(isinstance(event, Moved) for event in stored.events):
            self.moves.append(stored.game.position)

    def left_unspent(self, state: State[Any], step: OrderStep) -> None:
        """It is told of those who still stand."""
        task, why = step.task, _why_not(state, step)
        if why and not task.optional:
            self.actions_unspent += len(task.units)
        units = [unit for unit in task.units if not state.battle.unit(unit).destroyed]
        if self._has_lost_its_target(state, step):
            why, units = _TARGET_FELL, _able(state, units)
        elif task.optional or task.collective:
            units = _able(state, units)
        if why and (units or not task.units):
            self.unspent.setdefault(str(without_advice(why)), []).extend(units)

    def _has_lost_its_target(self, state: State[Any], step: OrderStep) -> bool:
        """Whether a kill is why a step was not made."""
        battle, task = state.battle, step.task
        fallen = [event.unit for event in telling.events_in(self.parts, Destroyed)]
        if not task.bound_for:
            # A blow that names nobody is for whoever is in contact, and with nobody there it is never judged.
            return is_an_attack(state, task) and step.judged is None and bool(state.enemies_among(fallen))
        if all(battle.unit(unit).destroyed for unit in task.bound_for):
            return True
        # What is not optional was legal when it was checked, against the nearest of its targets.
        return not task.optional and any(unit in fallen for unit in task.bound_for)

    def still_to_move(self, state: State[Any]) -> str:
        able = _able(state, self.unspent.get(_TARGET_FELL, ()))
        return f"It is still {player(self.seat)}'s move{', and those actions can be used' if able else ''}."

    def about_to_roll(self, game: Game, step: OrderStep) -> str:
        """What the next face is for."""
        if not step.is_owed:
            return f"For {written(pausing.state_for(game, self.seat), step.task)}"
        owed = owed_now(pausing.state_for(game, self.seat))
        if owed is None or owed.roll is None or owed.roll.target is None:
            return "For the owed roll"
        return f"{owed.roll.label}, for {game.battle.unit(owed.roll.target).name}"

    def outcome(self, game: Game, running: RunningOrder, pause: Pause | None) -> Outcome:
        if self.lead and not (self.parts or self.unspent or self.closing):
            return Outcome(self.lead, game)
        reply = self._reply(game, running, pause)
        return Outcome(followed_by(self.lead, reply) if self.lead else reply, game)

    def _reply(self, game: Game, running: RunningOrder, pause: Pause | None) -> Reply:
        replies = [part.reply for part in self.parts]
        unspent = at_most([self._unspent_line(why, units) for why, units in self.unspent.items()], 3)
        lines = telling.outcome_of(self.before, game, self.parts, unspent)
        answer = "\n".join(filter(None, (*lines, self._claims_not_in(lines), self.closing))) or "Nothing is done."
        current = telling.not_outdated(self.parts) if game.live else self.parts[-1:]
        warnings = (warning for part in current for warning in part.reply.warnings)
        notes = dict.fromkeys((*warnings, *(note for reply in replies for note in reply.wording.notes), *self.notes))
        wording = Wording(
            answer, notes=tuple(at_most(list(notes), _MOST_NOTES)), footer=telling.small_print(self.parts)
        )
        facts: dict[str, object] = {"done": running.done, "hits": running.hits, "wounds": running.wounds}
        facts |= {"unspent": self.actions_unspent, "paused": pause or False}
        if self.parts:
            facts["entry"] = self.parts[-1].entry
        attacks = attacks_in(attack for part in self.parts for attack in part.attacks)
        since = [self.before.position, *self.moves]
        drawing = partial(picture, game.position, game.names, since=since, attacks=attacks)
        return Reply(
            wording,
            facts=facts,
            cites=tuple(dict.fromkeys(clause for reply in replies for clause in reply.cites)),
            buttons=(*self._next_steps(game), *self._shows(game)),
            picture=drawing if self.parts and game.battle.board else None,
            receipt=next((reply.receipt for reply in reversed(replies) if reply.receipt), None),
            pings=tuple(dict.fromkeys(user for reply in replies for user in reply.pings)),
        )

    def _claims_not_in(self, lines: list[str]) -> str:
        """A volley is summed up in one line, which leaves out what its shots claimed."""
        claimed = dict.fromkeys(claim for part in self.parts for claim in part.claims)
        untold = [claim for claim in claimed if not any(claim in line for line in lines)]
        return str(words.claimed(seat=self.seat, claims=untold)) if untold else ""

    def _unspent_line(self, why: str, units: list[int]) -> str:
        battle = self.before.battle
        who = battle.told([battle.unit(unit) for unit in dict.fromkeys(units)], 4)
        return f"Left unspent: {who}. {clipped(why, 200)}" if units else f"Not handed over. {clipped(why, 200)}"

    def _next_steps(self, game: Game) -> list[Button]:
        """The buttons of its entries that are still of use, such as a test for a warband whose leader fell."""
        offered = {button.label: button for part in self.parts for button in part.reply.buttons if button.acts}
        if dispute := offered.get(DISPUTE):
            offered[DISPUTE] = replace(dispute, command=dispute.command.plus(order=True))
        offering = game.system.offering(pausing.state_for(game, self.seat))
        if instead := offering.after_an_order([part.entry for part in self.parts]):
            return [*buttons_for(game, instead[-_MOST_BUTTONS:]), *filter(None, [offered.get(DISPUTE)])]
        fresh = (self._afresh(game, button) for button in offered.values())
        return [button for button in fresh if button and self._still_works(game, button)][-_MOST_BUTTONS:]

    def _afresh(self, game: Game, button: Button) -> Button | None:
        """A test that was offered to a model who has fallen since passes to whoever would make it now."""
        unit = getattr(stored_action(button.command), "unit", None) if button.command.name == TAP else None
        if unit is None or not game.battle.unit(unit).destroyed:
            return button
        state = pausing.state_for(game, game.battle.unit(unit).seat)
        offers = (offer for offer in Menu(state).everything() if offer.label == button.label)
        return next(iter(buttons_for(game, islice(offers, 1))), None)

    def _still_works(self, game: Game, button: Button) -> bool:
        if button.command.name != TAP:
            return True
        for seat in game.match.players:
            ref = game.referee()
            try:
                judge(ref, pausing.state_for(game, seat), stored_action(button.command), None)
            except Unreadable:
                return True
            if not ref.firm:
                return True
        return False

    def _shows(self, game: Game) -> list[Button]:
        if not self.parts:
            return []
        first, rolled = self.parts[0].entry, [part for part in self.parts if part.roll]
        own = [button for part in rolled for button in part.reply.buttons if button.label == "Proof"]
        proofs = own if len(own) == len(rolled) == 1 else [working.button(game, first, rolls=True)] if rolled else []
        return [working.button(game, first), *proofs]


def _why_not(state: State[Any], step: OrderStep) -> Saying:
    """An optional task needs no excuse, but one that the player wrote may have been refused by a rule worth telling."""
    if not step.task.optional:
        return step.why_not or state.system.grammar.by_name[step.task.verb].nobody_can
    objections = step.ruling.objections if step.ruling and not step.task.part else ()
    return objections[0].said if objections else ""


def _able(state: State[Any], units: Iterable[int]) -> list[int]:
    """Those that have an action left."""
    ref, battle = Referee(state.match.settings), state.battle
    standing = (unit for unit in map(battle.unit, units) if not unit.destroyed)
    return [unit.id for unit in standing if state.turns.can_act(ref, battle, unit)]
