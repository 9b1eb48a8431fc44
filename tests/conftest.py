import pytest
from hypothesis import HealthCheck, settings

pytest.register_assert_rewrite("support")

from support.table import seated  # noqa: E402

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture
async def table(tmp_path, monkeypatch):
    async with seated(tmp_path) as players:
        players.seed_the_dice(monkeypatch)
        yield players
