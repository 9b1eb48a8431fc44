"""Drags by a clumsy finger. Each is made several times, up to half a unit from where it is meant."""

import math
import random
from fractions import Fraction

import pytest
import shapely

from skyref_rules.board import geometry, tables
from skyref_rules.board.state import Kind, Rect
from skyref_rules.chronopia.turn.initiative import Initiative
from skyref_rules.core.dice import RealDice
from skyref_rules.core.events import Attacked, Moved
from skyref_rules.orders.dragged import dragging, nearest_legal
from skyref_rules.play.armies import AddUnits
from skyref_rules.play.deployment import zone_of
from skyref_rules.play.moves import Drag, Place
from skyref_rules.play.placing import nearest_place
from skyref_rules.play.table import AddTerrain, SetUpBoard
from skyref_rules.play.turn import Ready
from skyref_rules.referee import apply, new_game, state_of
from skyref_rules.triumph.on_board import groups_among, opponents
from skyref_rules.triumph.turn import RollCommand
from support.armies import done

LEEWAY = 0.6
FOOT = "20pts CC12 DAM10 LD12 AR20 MV3 SZ2"
MONSTER = "20pts Reflexes4 Evade14 Toughness6 Life20 damage4"


def point(x, y):
    return Fraction(str(x)), Fraction(str(y))


class Table:
    """Each army maps a line of its list to a name and a spot. The first side faces north, and is to move."""

    def __init__(self, system, ours, theirs, terrain=(), table=None, ready=True):
        position = new_game(system)
        for seat, army in enumerate((ours, theirs)):
            position = done(position, seat, AddUnits(lists=("; ".join(army),)))
        position = done(position, 0, SetUpBoard(width=Fraction(36), depth=Fraction(24), table=table))
        for number, (kind, low, high) in enumerate(terrain):
            shape = Rect(low=point(*low), high=point(*high))
            position = done(position, 0, AddTerrain(name=f"Piece {number}", terrain=kind, shape=shape))
        for seat, army in enumerate((ours, theirs)):
            for name, spot in army.values():
                units = tuple(unit.id for unit in position.battle.find_all(name, own=seat))
                position = done(position, seat, Place(units=units, at=point(*spot), facing=Fraction(180 * seat)))
        if ready:
            position = done(done(position, 0, Ready()), 1, Ready())
            opening = {"chronopia": (Initiative(), (20, 1)), "triumph": (RollCommand(), (6,))}.get(system)
            if opening:
                position = apply(position, 0, opening[0], RealDice(opening[1]))[0]
        assert position.match.to_move == 0
        self.position, self.state = position, state_of(position, 0)

    def ids(self, name):
        return tuple(unit.id for unit in self.state.battle.find_all(name, own=0))

    def fingers(self, name, to, times=6, **how):
        rng, units = random.Random(f"{name} {to}"), self.ids(name)
        for _ in range(times):
            angle, miss = rng.uniform(0, math.tau), rng.uniform(0.1, 0.5)
            spot = to[0] + miss * math.sin(angle), to[1] + miss * math.cos(angle)
            yield Drag(units, spot, units[0], LEEWAY, **how)

    def drags(self, name, to, **how):
        """The preview of each."""
        for drag in self.fingers(name, to, **how):
            found = nearest_legal(self.state, drag)
            assert found.tasks, found.refusal.answer
            yield found.preview

    def shade(self, name, actions=-1, **how):
        area = shapely.Polygon()
        for ring in dragging(self.state, Drag(self.ids(name), **how)).reach()[actions]:
            area = area.symmetric_difference(shapely.Polygon(ring))
        return lambda x, y: area.contains(shapely.Point(x, y))


def piece(seen, name):
    battle = seen.state.battle
    return battle.piece(battle.find(name))


def events(seen, kind):
    return [event for ruling in seen.rulings for event in ruling.events_of(kind)]


def length(seen):
    return float(max(event.distance for event in events(seen, Moved)))


def chronopia(terrain=(), enemy=(30, 22)):
    ours = {f"Knight {FOOT}": ("Knight", (10, 5)), "Harpy 60pts CC12 DAM10 LD11 AR17 SZ2 MV3/6:12": ("Harpy", (22, 5))}
    return Table("chronopia", ours, {f"Orc {FOOT}": ("Orc", enemy)}, terrain)


def test_a_finger_just_beyond_one_action_does_not_spend_another():
    for seen in chronopia().drags("Knight", (10, 8.05)):
        assert (seen.actions, length(seen)) == (1, pytest.approx(2.8, abs=0.3))


def test_a_drag_too_far_stops_at_the_limit_and_does_not_run():
    assert [length(seen) for seen in chronopia().drags("Knight", (10, 20))] == pytest.approx([6] * 6, abs=0.02)
    table = Table("other", {"Trooper 15pts move6": ("Trooper", (10, 5))}, {"Raider 15pts move7": ("Raider", (30, 22))})
    for seen in table.drags("Trooper", (10, 11.3)):
        assert length(seen) <= 6
        assert not seen.state.battle.find("Trooper").ran


def test_a_warband_dragged_onto_an_enemy_does_not_run_to_reach_it():
    ours, theirs = {"3x Trooper 15pts move6": ("Troopers", (10, 5))}, {"Raider 15pts move7": ("Raider", (10, 11.9))}
    for seen in Table("other", ours, theirs).drags("Troopers", (10, 11.9)):
        assert not any(unit.ran for unit in seen.state.battle.side(0))


def test_a_drag_goes_round_a_building_and_the_shade_does_too():
    table = chronopia([(Kind.BUILDING, (9, 6.5), (16, 8))])
    for seen in table.drags("Knight", (9.7, 9)):
        assert math.dist(piece(seen, "Knight").centre, (9.7, 9)) < 0.55
        assert min(x for x, _ in events(seen, Moved)[0].path) < 8.51
    shaded = table.shade("Knight")
    assert [shaded(9.7, 9), shaded(10, 7), shaded(13, 9), shaded(15.9, 5)] == [True, False, False, True]
    with_one_action = table.shade("Knight", actions=0)
    assert [with_one_action(8.4, 7.6), with_one_action(9.2, 8.6)] == [True, False]


def test_rough_ground_shortens_the_drag_and_the_shade():
    table = chronopia([(Kind.ROUGH, (4, 7), (16, 20))])
    for seen in table.drags("Knight", (10, 15)):
        assert length(seen) == pytest.approx(4, abs=0.03)
    shaded = table.shade("Knight")
    assert [shaded(10, 9.3), shaded(10, 9.7), shaded(3.7, 5)] == [True, False, True]


def test_a_flyer_that_takes_off_has_its_flying_reach():
    table = chronopia()
    assert not table.shade("Harpy")(22, 16)
    assert table.shade("Harpy", altitude=Fraction(2))(22, 16)
    for seen in table.drags("Harpy", (22, 16), altitude=Fraction(2)):
        assert (seen.actions, length(seen)) == (2, pytest.approx(11, abs=0.5))


def test_a_walker_dragged_onto_an_enemy_charges_it():
    for seen in chronopia(enemy=(10, 8.5)).drags("Knight", (10, 8.2)):
        assert [seen.state.battle.unit(event.target).name for event in events(seen, Attacked)] == ["Orc"]


def test_a_move_that_may_be_interrupted_is_shown_as_if_it_were_not():
    ours = {f"Knight {FOOT}": ("Knight", (10, 5))}
    theirs = {f"Archer {FOOT} RC12 range9/20/27 RDAM10 interrupt": ("Archer", (10, 16))}
    table = Table("chronopia", ours, theirs)
    for seen in table.drags("Knight", (10, 9)):
        assert seen.declares
        assert math.dist(piece(seen, "Knight").centre, (10, 9)) < 0.55


def test_a_drag_back_to_the_start_is_no_move():
    table = chronopia()
    found = nearest_legal(table.state, Drag(table.ids("Knight"), (10.2, 5.1), leeway=LEEWAY))
    assert (found.tasks, found.refusal) == ((), None)


def triumph(spears=(10, 8), king=(20, 8), enemy=(10.5, 11.5)):
    ours = {"King (Knights) general": ("King", king), "3x Spear": ("Spears", spears)}
    return Table("triumph", ours, {"Chief (Elite Foot) general": ("Chief", enemy)})


@pytest.mark.parametrize("to", [(10.5, 10.3), (10.5, 11.5), (10.5, 13)], ids=["short", "onto", "through"])
def test_a_stand_dragged_at_an_enemy_lines_up_in_contact(to):
    for seen in triumph(spears=(26, 8), king=(10, 8)).drags("King", to):
        assert (piece(seen, "King").at, piece(seen, "King").facing) == (point(10.5, 10.5), 0)


def test_a_line_dragged_at_an_enemy_comes_into_contact_whole():
    for seen in triumph().drags("Spears", (8.5, 10.4)):
        battle = seen.state.battle
        spears = battle.find_all("Spears")
        assert any(opponents(battle, stand) for stand in spears)
        assert len(groups_among(battle, spears)) == 1


def test_a_stand_dragged_round_to_a_flank_meets_that_edge():
    for seen in triumph(spears=(26, 8), king=(14, 10), enemy=(11.5, 12.5)).drags("King", (13.1, 12.5)):
        assert (geometry.gap(piece(seen, "King"), piece(seen, "Chief")), piece(seen, "King").facing) == (0, 270)


def test_a_stand_dragged_beside_a_friend_joins_its_line():
    for seen in triumph(king=(16, 6), enemy=(30, 22)).drags("King", (14, 8)):
        assert (piece(seen, "King").at, piece(seen, "King").facing) == (point(14, 8), 0)


def test_a_stand_in_a_zone_backs_straight_out_and_cannot_slip_aside():
    table = triumph(spears=(26, 8), king=(10.5, 9.5))
    for seen in table.drags("King", (10.5, 7)):
        assert (piece(seen, "King").at[0], piece(seen, "King").facing) == (10.5, 0)
    found = nearest_legal(table.state, Drag(table.ids("King"), (14, 8.8), leeway=LEEWAY))
    assert (found.tasks, "ZOC of Chief" in found.refusal.answer) == ((), True)
    assert [table.shade("King")(*spot) for spot in ((10.5, 6), (14, 9))] == [True, False]


def test_a_line_that_is_turned_wheels():
    table = triumph(enemy=(30, 22))
    seen = nearest_legal(table.state, Drag(table.ids("Spears"), facing=Fraction(15))).preview
    assert len(groups_among(seen.state.battle, seen.state.battle.find_all("Spears"))) == 1
    assert piece(seen, "Spear 1").facing == 15


def island(flyer="Ace (Fighter Jet) flight18", at=(18, 3)):
    return Table("island", {f"{flyer} {MONSTER}": ("Ace", at)}, {f"Gorgo {MONSTER} Move7": ("Gorgo", (26, 14))})


@pytest.mark.parametrize(("to", "flown"), [((18, 13), 10), ((18, 6), 6), ((18, 23), 18)], ids=["far", "short", "long"])
def test_a_flyer_dragged_near_its_heading_flies_straight(to, flown):
    for seen in island().drags("Ace", to):
        assert (piece(seen, "Ace").at[0], seen.state.battle.find("Ace").flown.turns) == (18, 0)
        assert length(seen) == pytest.approx(flown, abs=0.55)


def test_a_flyer_turns_for_a_spot_and_comes_as_near_as_it_can_to_one_behind_it():
    for seen in island().drags("Ace", (9, 12)):
        assert math.dist(piece(seen, "Ace").centre, (9, 12)) < 0.7
    for seen in island().drags("Ace", (9, 1)):
        assert (piece(seen, "Ace").at[1], piece(seen, "Ace").facing) == (5, 270)
    shaded = island().shade("Ace")
    assert [shaded(9, 12), shaded(9, 3), shaded(18, 6), shaded(18, 21.3)] == [True, False, False, True]
    assert dragging(island().state, Drag(island().ids("Ace"))).headings()[0] == [(18, 3), (18, 21)]


def test_a_flyer_with_nowhere_to_go_does_not_hold_back_the_others():
    jet = f"(Fighter Jet) flight18 {MONSTER}"
    ours = {f"Ace {jet}": ("Ace", (10, 5)), f"Deuce {jet}": ("Deuce", (14, 23))}
    table = Table("island", ours, {f"Gorgo {MONSTER} Move7": ("Gorgo", (30, 14))})
    found = nearest_legal(table.state, Drag(table.ids("Ace, Deuce"), (10, 15), table.ids("Ace")[0]))
    assert [move.path[-1] for move in found.moves] == [(10, 15)]
    assert "Deuce off the table" in found.refusal.answer


def test_a_flyer_dragged_onto_an_enemy_pulls_up_facing_it():
    for seen in island().drags("Ace", (26, 14)):
        bearing = geometry.bearing(piece(seen, "Ace"), piece(seen, "Gorgo"))
        assert min(bearing, 360 - bearing) < 5
        assert geometry.gap(piece(seen, "Ace"), piece(seen, "Gorgo")) < 0.5


@pytest.mark.parametrize("name", tables.NAMES)
@pytest.mark.parametrize(
    ("system", "line"),
    [("chronopia", FOOT), ("triumph", "(Spear)"), ("island", f"{MONSTER} Move5"), ("other", "15pts move6")],
)
def test_any_drag_among_terrain_is_legal_and_ends_in_the_shade(system, line, name):
    ours = {f"4x Pike {line}": ("Pikes", (18, 2))}
    table = Table(system, ours, {f"Orc {line}": ("Orc", (18, 23))}, table=name)
    rng, shaded = random.Random(name), table.shade("Pikes")
    for _ in range(4):
        (seen,) = table.drags("Pikes", (rng.uniform(-2, 38), rng.uniform(4, 14)), times=1)
        assert all(shaded(*piece(seen, f"Pike {number}").centre) for number in range(1, 5))


def set_up():
    """A rank of four that was placed by hand, an inch apart."""
    table = Table(
        "other", {"4x Pike 5pts; Hut 5pts base3": ("Hut", (28, 3))}, {"Orc 5pts": ("Orc", (5, 22))}, ready=False
    )
    for number, unit in enumerate(table.ids("Pikes")):
        table.position = done(table.position, 0, Place(units=(unit,), at=point(5 + 2 * number, 3)))
    table.state = state_of(table.position, 0)
    return table


def placed(table, drag):
    battle = done(table.position, 0, nearest_place(table.state, drag)).battle
    return [battle.board.piece(unit) for unit in drag.units]


@pytest.mark.parametrize("to", [(18, 12), (27, 3), (-3, 3)], ids=["open", "on a friend", "off the table"])
def test_a_rank_that_is_dragged_in_set_up_keeps_its_shape(to):
    table = set_up()
    for drag in table.fingers("Pikes", to):
        first, *others = placed(table, drag)
        assert [(each.at[0] - first.at[0], each.at[1] - first.at[1]) for each in others] == [(2, 0), (4, 0), (6, 0)]


def test_a_rank_swings_as_one_and_slips_into_its_zone():
    table = set_up()
    swung = placed(table, Drag(table.ids("Pikes"), (18, 12), facing=Fraction(90)))
    assert [each.at for each in swung] == [(18, 15), (18, 13), (18, 11), (18, 9)]
    assert zone_of(table.state, 1) == Rect(low=(0, 18), high=(36, 24))
    for drag in table.fingers("Pikes", (15, 5.55)):
        assert all(each.at[1] <= 5.5 for each in placed(table, drag))
