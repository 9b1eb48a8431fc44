"""Two scripted players who come to the table in turn, do all that they can, and go away again."""

PLAYERS = ("ana", "bo")


async def visits_to_finish(table, *, planning, conditions="", most=400):
    """Plays the table's refereed game out. Each warband attacks the nearest enemy, or else holds."""
    for visits in range(most):
        game = await table.game()
        if not game.live:
            return visits
        seat = game.on_the_clock
        await table.do(f":as {PLAYERS[seat]}")
        while (game := await table.game()).live and game.on_the_clock == seat:
            await _move(table, game, seat)
        if planning and game.live:
            await _plan(table, game, seat, conditions)
    raise AssertionError("the game did not end")


async def _move(table, game, seat):
    panel = await table.do("/play")
    if "comes first" in panel.text:
        await table.do(f":press {[*panel.choices, *panel.buttons][0]}")
        return
    bands = game.turns.to_act(game.battle, seat)
    alternates = game.turns.activations(game.referee(), game.battle)
    if alternates and alternates.acting:
        bands = []
    for band in bands[: 1 if alternates else None]:
        if (await table.say(f"/order text:{band} attack nearest confirm:true")).status != "ok":
            await table.say(f"/order text:{band} hold confirm:true")
        after = await table.game()
        if not after.live or after.on_the_clock != seat or after.match.turn != game.match.turn:
            return
    after = await table.game()
    if not alternates or after.turns.activations(after.referee(), after.battle).acting or after.entries == game.entries:
        done = await table.say("/done confirm:true")
        assert (await table.game()).entries > game.entries, done.text


async def _plan(table, game, seat, conditions):
    """For every warband that has no plan, or one that has stopped."""
    planned = {unit for plan in game.notes.plans.get(seat, ()) if not plan.stopped for unit in plan.units}
    for band in game.battle.warbands(seat):
        if band.standing and planned.isdisjoint(unit.id for unit in band.standing):
            await table.say(f"/plan text:{band.name} attack nearest {conditions}")
