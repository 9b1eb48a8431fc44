"""What players ask about Monster Island that the documents do not answer."""

from skyref_rules.core.cues import GapsIn
from skyref_rules.island import readings

_gap = GapsIn("island", readings.BOOK)

GAPS = (
    _gap.noted(
        readings.RAMMING,
        "the damage from a ram",
        """ram damage/wound, ram damage/wound amount/jet/monster/building, ram test/resolve/purpose,
        crash damage jet/monster/helicopter, crash damage amount jet/monster/helicopter,
        ram jet/monster monster/building/tank -minimum""",
    ),
    _gap.noted(
        readings.FALLING,
        "the damage from a fall",
        """fall damage/wound jet/monster/helicopter, fall damage/wound amount jet/monster/helicopter,
        fall damage/wound amount island, fall how-bad jet/monster/helicopter/island""",
    ),
    _gap.noted(
        readings.FLIGHT_POWER,
        "Entities' stats or the cost of Flight",
        """flight cost amount/power -changed -same -still -hover -maneuverable,
        jet/helicopter top/limit/flight speed/score -minimum -third -hover -slow -stationary,
        how-fast jet/helicopter -minimum,
        jet/helicopter/monster/tank evade/armour/wound/stat/reflexes/toughness/weapon -arc -why -vp,
        monster/tank/mother-ship cost -hover -maneuverable -flight -steer -vp -wound,
        mother-ship/tank cost amount -hover, how-many attack/shoot monster/jet/helicopter/tank -arc -steer,
        how-much tank/monster -hover -maneuverable -move -steer -minimum -vp -damage""",
    ),
    _gap.noted(
        readings.TO_HIT,
        "how attacks are rolled",
        """jet/helicopter/monster/tank to-hit/test/damage -arc -ram -fall -crash -steer -minimum, reflexes,
        jet/helicopter/monster/tank range shoot/attack/weapon -arc, dice attack/shoot island/monster/jet -arc,
        tank shoot jet/helicopter -arc""",
    ),
    _gap.base_game(
        "altitude, take-off and landing",
        "jet/helicopter/monster ceiling/altitude/climb/take-off/land -minimum -third -fall -stationary",
    ),
    _gap.base_game(
        "monsters and their other powers",
        """monster build/create/design/breath/stomp/grapple/throw/eat/grow/heal -arc,
        burrow/teleport/atomic/radiation/laser/nuke/tentacle/forcefield -arc,
        monster/tank building kill/crash/damage/attack, helicopter carry/capacity/unload/load,
        helicopter fit/hold model, monster power list/other -flight -hover -maneuverable,
        jet/helicopter kill/shoot-down/wreck/explode -ram -fall -minimum -arc""",
    ),
)
