import discord
import pytest

from support.stand_in import until


@pytest.fixture(autouse=True)
def no_wait_between_shards(monkeypatch):
    async def at_once(client, shard_id, *, initial=False):
        return None

    monkeypatch.setattr(discord.Client, "before_identify_hook", at_once)


@pytest.mark.parametrize(("shards", "identified"), [(1, [[0, 1]]), (0, [[0, 1]]), (2, [[0, 2], [1, 2]])])
async def test_shards_follow_the_setting(stand_in, connect, shards, identified):
    async with connect(shards=shards):
        await until(lambda: len(stand_in.gateways) == len(identified))
        assert "Range 5" in (await stand_in.ask("range", distance="5")).text
    assert sorted(identity.get("shard") for identity in stand_in.identities) == identified


@pytest.mark.parametrize("shards", [1, 2])
async def test_it_answers_again_after_the_gateway_drops(stand_in, connect, shards):
    async with connect(shards=shards):
        await stand_in.gateways.pop(0).close(code=4000)
        await until(lambda: 0 in stand_in.gateways)
        assert "Range 5" in (await stand_in.ask("range", distance="5")).text


@pytest.mark.parametrize("shards", [1, 2])
async def test_it_is_not_connected_while_any_shard_is_down(stand_in, connect, shards):
    async with connect(shards=shards) as bot:
        await until(lambda: len(stand_in.gateways) == shards)
        stand_in.gateway_is_down = True
        await stand_in.gateways[0].close(code=4000)
        await until(lambda: not bot.connected())
        assert not bot.is_closed()
