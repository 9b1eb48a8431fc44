"""Picking the sentence of a clause that answers a question."""

import re

from skyref_rules.core.basis import Clause
from skyref_rules.lookup.index import Index
from skyref_rules.lookup.vocabulary import Question

_SENTENCE_END = re.compile(r"(?<=[.?!])\s+(?=[A-Z])")
_LEANS_ON_THE_LAST = re.compile(r"(?:So|But|That|This|These|They|It|\w+ it|If they|Hit or miss)\b")
# A clause states its rule first, so a later sentence has to fit clearly better.
_FIRST_SENTENCE_BONUS = 1.15
_IN_THE_TITLE = 0.2


def passage(clause: Clause, question: Question, index: Index) -> str:
    """The sentence with most of the question in it, with any before it that it needs to make sense."""
    sentences = _SENTENCE_END.split(clause.text)
    title, scores = index.words_of(clause.title), [0.0] * len(sentences)
    words = [index.words_of(sentence) for sentence in sentences]
    for term in dict.fromkeys(question.terms):
        earned = [index.weight_in(term, each) for each in words]
        # A word that is in the title, or in many sentences, names the subject and not the point that is asked.
        worth = (_IN_THE_TITLE if term & title else 1) / max(sum(map(bool, earned)), 1)
        for place, weight in enumerate(earned):
            scores[place] += weight * worth
    scores[0] *= _FIRST_SENTENCE_BONUS
    first = last = scores.index(max(scores))
    while first > 0 and _LEANS_ON_THE_LAST.match(sentences[first]):
        first -= 1
    # An exception or a consequence belongs with its rule.
    if last + 1 < len(sentences) and sentences[last + 1].startswith(("But ", "So ")):
        last += 1
    return " ".join(sentences[first : last + 1])
