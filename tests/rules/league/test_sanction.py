import pytest

from skyref_rules.core.ruling import Referee
from skyref_rules.league.sanction import check_end

ANNIHILATION = [
    "Total destruction",
    "destroy the opposing force",
    "kill all of Bo's models",
    "wipe them out",
    "last man standing",
]
OBJECTIVES = [
    "kill the enemy general",
    "destroy all three towers",
    "hold the table centre",
    "get three models off the far edge",
]


@pytest.mark.parametrize("objective", ANNIHILATION + OBJECTIVES)
def test_annihilation_alone_is_no_end(objective):
    alone, with_a_limit = Referee(), Referee()
    check_end(alone, objective, limited=False)
    check_end(with_a_limit, objective, limited=True)
    assert (alone.objects, with_a_limit.objects) == (objective in ANNIHILATION, False)
