"""A game at the limits: 500 units a side, on a board with 200 pieces of terrain."""

ARMIES = {
    "chronopia": "500x {0} 20pts W2 CC8 RC12 DAM7 LD11 AR17 MV3 SZ2 range20/40/60 RDAM5",
    "triumph": "500x {0} (Archers)",
    "island": "500x {0} 20pts flight12 W3",
    "other": "500x {0} 20pts",
}


async def crowd(say, system, opponent):
    """Nobody is placed yet. `say` takes a line, and who sends it if that is the opponent."""
    await say(f"/game new system:{system} opponent:@{opponent}")
    await say("/game join", opponent)
    await say("/board setup width:240 depth:240")
    for n in range(200):
        x, y = 5 + n % 20 * 11, 5 + n // 20 * 22
        await say(f"/board terrain name:Piece {n} kind:{('woods', 'hill')[n % 2]} shape:rect {x},{y} {x + 6},{y + 6}")
    await say(f"/army add list:{ARMIES[system].format('Red')}")
    await say(f"/army add list:{ARMIES[system].format('Blue')}", opponent)
    if system == "triumph":
        await say("/army edit unit:Red 1 stats:general")
        await say("/army edit unit:Blue 1 stats:general", opponent)
