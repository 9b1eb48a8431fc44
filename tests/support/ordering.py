"""Armies with awkward names, for tests of reading orders."""

from skyref_rules.referee import new_game, state_of
from support.boards import battle_of, set_down

STATS = "CC11 DAM8 LD11 AR18 MV3 SZ2"
ARMIES = {
    "chronopia": (
        f"Captain 30pts {STATS} band=Spears leader; 5x Spearman 18pts {STATS} band=Spears; "
        f"3x Archer 22pts RC12 range9/20/27 {STATS} band=Bows; "
        "Flying Dragonbane 90pts CC12 DAM10 LD12 AR20 SZ3 MV3/7:12; "
        f'2x Watchman 10pts {STATS} band="North Guard"; Sword and Board 9pts {STATS}; Fire 9pts {STATS}',
        f"Ogre 75pts W3 {STATS}; 3x Swordsman 20pts {STATS} band=Swords; Chronomancer 85pts {STATS}; "
        f"Charge Master 20pts {STATS}",
    ),
    "triumph": ("3x Knight (Knights); 2x Eagle (Bad Horse) fly; 2x Bowman (Archers)", "3x Spear"),
    "island": (
        "Ace Flight12 Move3 Reflexes5 Evade15 Toughness8 Life40 damage6",
        "Gorgo Move7 Reflexes5 Evade12 Toughness8 Life40 damage6",
    ),
    "other": ("4x Marine", "2x Ork"),
}


def state_for(system):
    """Each side in a row, eight inches apart, with the first to move."""
    battle = battle_of(*ARMIES[system], system=system, terrain=[("East Tower", "building", "rect 40,1 43,3", 4)])
    spots = {unit.code: f"{4 + 2 * n},{6 + 8 * seat}" for seat in (0, 1) for n, unit in enumerate(battle.side(seat))}
    return state_of(new_game(system).but(battle=set_down(battle, spots)), 0)
