"""What Monster Island's players say, listed under the word that the search's cues use for it."""

_HELICOPTERS = """helicopter, heli, helis, helo, chopper, copter, gunship, huey, apache, jetpack, jet pack,
    flying tank, mother ship, whirlybird"""
_JETS = "jet, fighter jet, plane, airplane, aeroplane, aircraft, saucer, ufo, bomber"

GLOSSARY = {
    "damage": "toughness",
    "flyer": _JETS,
    "helicopter": _HELICOPTERS,
    "jet": f"{_JETS}, fighter, without hover, no hover, non hover, cant hover, doesnt have hover",
    "monster": "kaiju, godzilla, rodan, mothra, entity",
    "island": f"""monster island, island, mi, kaiju, godzilla, entity, monster, maneuver value, hover, tank,
        maneuverable, highly maneuverable, manoeuvrable, flight score, flight power, fighter, reflexes,
        {_HELICOPTERS}, {_JETS}""",
    "maneuverable": """highly maneuverable, highly manoeuvrable, manoeuvrable, manoeuverable, maneuvrable,
        manuverable, maneuverability, manoeuvrability, hm, agile, nimble, agility, mv 2, mv2, mv of 2,
        extra turn, second turn, additional turn, 2nd turn, highly man, high maneuver""",
    "hover": "vtol",
    "ram": "rammer, kamikaze, collide, collision, plow, plough, fly into",
}

GIVEAWAYS = GLOSSARY["island"]
