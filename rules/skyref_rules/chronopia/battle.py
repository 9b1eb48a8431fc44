"""A Chronopia battle."""

from fractions import Fraction
from itertools import groupby
from typing import Literal, Self

from skyref_rules.army.badge import Badge
from skyref_rules.army.battle import Battle
from skyref_rules.army.warband import Warband
from skyref_rules.board import geometry
from skyref_rules.board.state import Piece
from skyref_rules.chronopia import readings, words
from skyref_rules.chronopia.flight.altitude import COMMAND_HEIGHT, MODEL_HEIGHT, surface
from skyref_rules.chronopia.model import Model
from skyref_rules.chronopia.stats import VOCABULARY
from skyref_rules.chronopia.unfinished import Ask, Attack, Declaration, Rolled
from skyref_rules.core.marks import code, player
from skyref_rules.core.numbers import show
from skyref_rules.core.remembering import remembered
from skyref_rules.core.ruling import Referee
from skyref_rules.core.words import listed, quoted
from skyref_rules.league import clauses as league
from skyref_rules.league import readings as league_readings


@remembered
def _as_set(ids: tuple[int, ...]) -> frozenset[int]:
    return frozenset(ids)


@remembered
def _foe_ids(engaged: tuple[tuple[int, int], ...]) -> dict[int, list[int]]:
    foes: dict[int, list[int]] = {}
    for first, second in engaged:
        foes.setdefault(first, []).append(second)
        foes.setdefault(second, []).append(first)
    return foes


@remembered
def _leaders(band: Warband[Model]) -> list[Model]:
    return [model for model in band.standing if model.leads]


class Chronopia(Battle[Model]):
    title = "Chronopia"
    unit_type = Model
    vocabulary = VOCABULARY

    system: Literal["chronopia"]
    engaged: tuple[tuple[int, int], ...] = ()
    attacks: tuple[Attack, ...] = ()
    declaration: Declaration | None = None
    had_chance: tuple[int, ...] = ()
    """Interrupters that have been asked during this activation."""
    just_waited: tuple[int, ...] = ()
    """Models put on Wait since the last hand-over. In a free game, that tells one activation from the next."""
    initiative_due: bool = False
    first: int | None = None
    """The seat that won this turn's initiative."""
    may_give_way: bool = False
    """The initiative's winner has not acted, and may still give the first activation away."""
    active: tuple[int, ...] = ()
    """The models of the refereed activation that is under way."""
    interrupting: tuple[int, ...] = ()
    """The models whose interrupts are under way, the latest last."""
    rolled: tuple[Rolled, ...] = ()
    failed_hails: tuple[int, ...] = ()
    """Leaders who have lost this turn's actions to a failed Hail of Arrows."""
    hailed: tuple[int, ...] = ()
    """Models that have spent this turn's actions on a Hail of Arrows that was passed."""

    def model(self, unit: int | None) -> Model | None:
        return None if unit is None else self.unit(unit)

    @property
    def interrupter(self) -> Model | None:
        return self.unit(self.interrupting[-1]) if self.interrupting else None

    def is_acting(self, model: Model) -> bool:
        return model.id in _as_set(self.active) or model.id in self.interrupting

    def is_interrupting(self, seat: int) -> bool:
        """Whether the game is waiting for this seat to finish an interrupt."""
        if self.declaration:
            return self.declaration.interrupted and self.declaration.seat != seat
        return self.interrupter is not None and self.interrupter.seat == seat == self.asking()

    def is_owed_a_roll(self, model: Model) -> bool:
        return any(attack.involves(model.id) for attack in self.attacks)

    def without_attack(self, attack: Attack) -> Self:
        return self.but(attacks=tuple(other for other in self.attacks if other.id != attack.id))

    def own_dice(self, ref: Referee) -> str:
        return "d20"

    def vp(self, seat: int, turn: int | None = None) -> Fraction:
        return sum((model.vp(turn) for model in self.units if model.harmed and model.seat != seat), Fraction(0))

    def scores(self, ref: Referee) -> dict[str, list[Fraction]]:
        return {"vp": [self.vp(seat) for seat in (0, 1)]}

    def leader(self, ref: Referee) -> int | None:
        first, second = self.vp(0), self.vp(1)
        if first == second:
            ref.say(words.vp_are_equal(), league.VP, league_readings.VP_DECIDE)
            return None
        ref.say(words.most_vp_win(), league.VP)
        return int(second > first)

    def foes(self, model: Model) -> list[Model]:
        """The models that it is in close combat with."""
        others = map(self.unit, _foe_ids(self.engaged).get(model.id, ()))
        return [other for other in others if not other.destroyed and not model.destroyed]

    def are_engaged(self, one: Model, other: Model) -> bool:
        return any(foe.id == other.id for foe in self.foes(one))

    def engaging(self, one: Model, other: Model) -> Self:
        return self.but(engaged=tuple(sorted({*self.engaged, (min(one.id, other.id), max(one.id, other.id))})))

    def disengaging(self, *models: Model) -> Self:
        ids = {model.id for model in models}
        return self.but(engaged=tuple(pair for pair in self.engaged if ids.isdisjoint(pair)))

    def without(self, *gone: Model) -> Self:
        """Whatever was unfinished and may have named them goes too."""
        ids = {model.id for model in gone}
        rest = self.disengaging(*gone).but(declaration=None)
        rest = rest.but(
            attacks=tuple(attack for attack in self.attacks if not attack.involves(*ids)),
            active=tuple(unit for unit in self.active if unit not in ids),
            had_chance=tuple(unit for unit in self.had_chance if unit not in ids),
            interrupting=() if self.declaration else tuple(unit for unit in self.interrupting if unit not in ids),
        )
        return super(Chronopia, rest).without(*gone)

    def band_of(self, model: Model) -> list[Model]:
        """The rest of its warband that is still standing."""
        return [mate for mate in self.warband_of(model).standing if mate.id != model.id]

    def leader_of(self, model: Model) -> Model | None:
        return None if model.leads else next(iter(_leaders(self.warband_of(model))), None)

    def at_one_level(self, unit: Model, other: Model) -> bool:
        if unit.level == other.level:  # Nearly all are, and this is far quicker than subtracting fractions.
            return True
        return abs(other.level - unit.level) < MODEL_HEIGHT or unit.stands_up_to(other) or other.stands_up_to(unit)

    def ground_under(self, piece: Piece) -> Fraction:
        assert self.board is not None
        return geometry.highest_under(self.board, piece, surface)

    def grounded(self, *units: Model) -> Self:
        on_foot = ((model, self.piece(model)) for model in units if not model.airborne)
        return self.with_units(*(model.standing_on(self.ground_under(piece)) for model, piece in on_foot if piece))

    def in_command(self, ref: Referee, model: Model) -> bool:
        if (leader := self.leader_of(model)) is None:
            return True
        if (model.airborne or leader.airborne) and abs(model.level - leader.level) > COMMAND_HEIGHT:
            return False
        return (self.gap(model, leader) or 0) <= ref.number(readings.COMMAND_DISTANCE)

    def asking(self) -> int | None:
        if self.declaration:
            return 1 - self.declaration.seat
        nexts = (attack.steps[0] for attack in self.attacks)
        asked = (self.unit(step.target).seat for step in nexts if isinstance(step, Ask))
        return next(asked, self.interrupter.seat if self.interrupter else None)

    def forbid_unanswered(self, ref: Referee) -> None:
        ref.forbid(words.answer_first(owed=self.owed()[0]), league.INTERRUPT if self.declaration else league.WAIT)

    def handed_over(self, ref: Referee, seat: int, *, ending_turn: bool) -> Self:
        declared = self.declaration
        if declared and declared.interrupted and seat != declared.seat:
            ref.say(words.declared_action_goes_ahead(), league.INTERRUPT)
            return self.but(declaration=None)
        if self.asking() == seat and not ending_turn:
            self.forbid_unanswered(ref)
            asked = (attack for attack in self.attacks if not isinstance(attack.steps[0], Ask))
            return self.but(declaration=None, attacks=tuple(asked))
        return self.but(had_chance=(), just_waited=())

    def next_turn(self) -> Self:
        acted = (model for model in self.units if model.activated or model.spent)
        rested = self.with_units(*(model.but(activated=False, spent=0, has_run=False) for model in acted))
        rested = rested.but(first=None, active=(), interrupting=(), just_waited=())
        return rested.but(rolled=(), failed_hails=(), hailed=(), declaration=None, had_chance=())

    # As `/status`, `/army show` and the board's picture tell it.

    def owed(self) -> list[str]:
        lines = []
        if declared := self.declaration:
            owner, intent = player(1 - declared.seat), quoted(declared.intent)
            lines.append(
                f"{owner} is interrupting {intent}, and says {code('/done')} when finished."
                if declared.interrupted
                else f"{owner} is to interrupt {intent} or decline: {code('/chronopia answer')}."
            )
        elif model := self.interrupter:
            lines.append(f"{player(model.seat)} is interrupting with {model.name}, and then says {code('/done')}.")
        for attack in self.attacks[-3:]:
            lines.append(f"{player(attack.waits_for)} is to finish entry {attack.id}: {code('/chronopia resolve')}.")
        return lines

    def facts(self, ref: Referee, unit: Model) -> dict[str, object]:
        return super().facts(ref, unit) | {
            "altitude": unit.altitude,
            "elevation": unit.elevation,
            "wounds": unit.wounds_left,
            "waiting": unit.waiting,
            "aiming": unit.aiming,
            "activated": unit.activated,
            "engaged": bool(self.foes(unit)),
            "in_command": self.in_command(ref, unit),
        }

    def badge(self, unit: Model) -> Badge:
        yet_to_begin = self.is_acting(unit) and not unit.spent
        stances = {"Wait": unit.waiting, "Aim": unit.aiming}
        return Badge(
            altitude=unit.altitude,
            elevation=unit.elevation,
            wounds_taken=unit.wounds - unit.wounds_left,
            wounds=unit.wounds,
            marks=(*(stance for stance, holds in stances.items() if holds), *unit.marks),
            acted=unit.activated and not yet_to_begin,
            leads=unit.leads,
            flies=unit.flies,
        )

    def situation(self, ref: Referee, unit: Model) -> list[str]:
        situations = {"out of command": not self.in_command(ref, unit), "engaged": self.foes(unit)}
        return [name for name, holds in situations.items() if holds]

    def summary(self, ref: Referee, seat: int) -> list[str]:
        standing = [model for model in self.side(seat) if not model.destroyed]
        aloft = sorted((model for model in standing if model.airborne), key=lambda model: -model.altitude)
        levels = groupby(aloft, lambda model: model.altitude)
        heights = [f"{self.called(list(models), 3)} at {show(altitude)}" for altitude, models in levels]
        groups = {
            "On Wait": [model for model in standing if model.waiting],
            "Aiming": [model for model in standing if model.aiming],
            "Engaged": [model for model in standing if self.foes(model)],
            "Out of command": [model for model in standing if not self.in_command(ref, model)],
            "Activated": [model for model in standing if model.activated and not self.is_acting(model)],
            "Acting now": [model for model in standing if self.is_acting(model)],
        }
        lines = {
            "Airborne": "; ".join(heights[:6]),
            "Wounded": listed(
                (f"{model.name} ({model.wounds_left} left)" for model in standing if model.harmed), most=4
            ),
            **{heading: self.called(models, 4) for heading, models in groups.items()},
        }
        return [f"{heading}: {who}" for heading, who in lines.items() if who]
