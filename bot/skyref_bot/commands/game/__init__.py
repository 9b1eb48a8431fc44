"""Running a game, whichever it is."""
