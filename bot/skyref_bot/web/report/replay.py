"""The page's boards, in the shape that frames.js reads: a still for each turn, and a frame for each step."""

import json
from collections.abc import Iterable, Sequence

from skyref_bot.web.drawing import Json, scene_json
from skyref_bot.web.playback import playback_json
from skyref_bot.web.report.log import Change, Log
from skyref_bot.web.report.steps import Step
from skyref_rules.board.state import Move, Point
from skyref_rules.core.events import Moved, attacks_in
from skyref_rules.position import Position

DEPLOYMENT = 0
"""It is numbered as the turn before the first."""
_LISTS = ("units", "fallen", "went_up", "up", "cast", "labels")


class Replay:
    """Most units, and all terrain, are the same from one board to the next. Each is kept once, and given a number."""

    def __init__(self, log: Log, *, labels_every_step: bool) -> None:
        self._log, self._labels_every_step = log, labels_every_step
        self._parts: dict[str, int] = {}
        self._frames: list[Json] = []
        self.stills: dict[int, Json] = {}
        """By turn."""
        self.framed: set[int] = set()
        """The entries that a frame shows."""

    def add_step(self, step: Step) -> None:
        """It is shown as it happened, even if it was taken back later. A correction has no events, and so no trails."""
        log, entries = self._log, step.activation.entries
        attacks = attacks_in(event for n in entries for event in log.events(n))
        if self._frames and step.after.battle == step.before.battle and not attacks:
            return
        moves = _trails(log.changes(entries))
        scene = scene_json(
            step.after,
            log.game.names,
            since=[step.before],
            moves=moves,
            attacks=attacks,
            labels=self._labels_every_step,
        )
        if scene is None:
            return
        playback = playback_json([log[n] for n in step.entries], step.before, step.after)
        frame = {"first": entries[0], "last": entries[-1], "turn": step.activation.turn, "scene": self._packed(scene)}
        self._frames.append(frame | ({"playback": self._packed(playback)} if playback else {}))
        self.framed.update(entries)

    def add_deployment(self, deployed: Position, later: Iterable[Position]) -> None:
        """The table as set up, with any unit that was first put down once turn 1 had begun."""
        battle = deployed.battle
        for arrived in (position.battle for position in later):
            if (board := battle.board or arrived.board) is None:
                continue
            if late := {unit.id: (unit, piece) for unit, piece in arrived.placed() if not board.piece(unit.id)}:
                units = [unit for unit in battle.units if unit.id not in late] + [unit for unit, _ in late.values()]
                board = board.with_pieces([piece for _, piece in late.values()])
                battle = battle.but(units=tuple(sorted(units, key=lambda unit: unit.id)), board=board)
        self._add_still(DEPLOYMENT, deployed.but(battle=battle), [], [])

    def add_turn(self, turn: int, steps: Sequence[Step]) -> None:
        moves = _trails(self._log.standing_changes(n for step in steps for n in step.entries))
        self._add_still(turn, steps[-1].after, [step.before for step in steps], moves)

    def _add_still(self, turn: int, position: Position, since: Sequence[Position], moves: Sequence[Move]) -> None:
        if scene := scene_json(position, self._log.game.names, since=since, moves=moves):
            self.stills[turn] = self._packed(scene)

    def as_json(self) -> str:
        """Safe inside a script element."""
        parts = ",".join(self._parts)
        return f'{{"parts":[{parts}],"stills":{_written(self.stills)},"frames":{_written(self._frames)}}}'

    def _packed(self, whole: Json) -> Json:
        return {
            key: [self._number(each) for each in value] if key in _LISTS else self._number(value)
            for key, value in whole.items()
        }

    def _number(self, part: object) -> int:
        return self._parts.setdefault(_written(part), len(self._parts))


def _trails(changes: Iterable[Change]) -> list[Move]:
    """A unit's moves are joined wherever one starts at the end of the last."""
    paths: dict[int, list[list[Point]]] = {}
    for move in (change for change in changes if isinstance(change, Moved) and len(set(change.path)) > 1):
        own = paths.setdefault(move.unit, [])
        if own and own[-1][-1] == move.path[0]:
            own[-1] += move.path[1:]
        else:
            own.append(list(move.path))
    return [Move(unit=unit, path=tuple(path)) for unit, own in paths.items() for path in own]


def _written(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).replace("<", r"\u003c")
