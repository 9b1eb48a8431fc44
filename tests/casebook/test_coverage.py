from skyref_rules.rulebook import CLAUSES
from support.cases import all_cases

REFERENCE_ONLY = {
    "flying.aim-spot",
    "flying.morale",
    "league.honesty",
}
"""Clauses that give nothing to rule on. /rule finds them."""


def test_every_clause_is_cited_by_a_ruling_or_is_for_reference_only():
    rulings = [step for case in all_cases() for step in case.steps if not step["line"].startswith("/rule")]
    cited = {term.removeprefix("cites:") for step in rulings for term in step["expected"] if term.startswith("cites:")}
    assert CLAUSES.keys() - cited == REFERENCE_ONLY
