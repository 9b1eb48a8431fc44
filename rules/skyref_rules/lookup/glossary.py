"""The words that the search knows: those of any game, and those that each game adds.

A phrase hides the words in it, so "fall back" is not about falling. One listed under several heads can
mean any of them. Endings, articles and possessives do not matter, and a phrase may be typed as one word.
"""

from skyref_rules.lookup._everyday import EVERYDAY
from skyref_rules.lookup.cues import GAME_CUES


def _merged() -> dict[str, str]:
    glossary = dict(EVERYDAY)
    for _, cues in GAME_CUES:
        for head, sayings in cues.glossary.items():
            glossary[head] = f"{glossary[head]}, {sayings}" if head in glossary else sayings
    return glossary


GLOSSARY = _merged()
GAME_WORDS = {system: cues.giveaways for system, cues in GAME_CUES if cues.giveaways}
"""Words and phrases that give away which game a question is about."""

# Words that carry no subject. They still count inside a phrase.
FILLER = """about actually after all allow allowed also always am and any anything anyway apply are as at basically
    be because been before being bit bro btw but by can come could curious did do does doesnt doing dont dumb either
    else even ever for from get gets getting gonna got gotta had happen happens has have he hello hes hey hi hmm
    honestly how i id idk if im in into is isnt ive just kind know legal let lets like literally lol make makes may
    maybe me might must need needs no noob not of ok okay on one only onto or out perhaps please pls plz possible
    possibly q question really right rule rules said say says she should so some somehow something sorry sort stupid
    such supposed sure surely take takes than thanks that thats then there theres these they theyre thing things
    think this tho those though thx to too try u ur us use used using versus very vs wanna want wants was way we
    well were what whats when where whether while will with wondering wont would wtf yeah yes yet yo you youre"""
