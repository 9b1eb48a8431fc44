"""The four documents that the rules come from."""

from skyref_rules.core.basis import Document

FLYING = Document(
    "flying",
    "Chronopia",
    "Cerulean Mists: Flying Models",
    "Excelsior Entertainment, 2005",
    "http://chronopiaworld.com/artikel.php?id=16",
)
LEAGUE = Document(
    "league",
    "Chronopia",
    "ECL rules for Chronopia by email",
    "the ECL's moderator",
    "https://www.oocities.org/futonrevolutionary/PBEMrules.html",
)
TRIUMPH = Document(
    "triumph",
    "Fantasy Triumph",
    "Fantasy Triumph: Flight",
    "a 2019 playtest precis; the published book differs",
    "https://forum.wgcwar.com/viewtopic.php?f=25&t=586",
)
ISLAND = Document(
    "island",
    "Monster Island",
    "Monster Island: flight house rules",
    "house rules of 2016",
    "http://boneheadzcommand.blogspot.com/2016/10/",
)
DOCUMENTS = (FLYING, LEAGUE, TRIUMPH, ISLAND)
