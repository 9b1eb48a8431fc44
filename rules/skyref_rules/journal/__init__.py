"""The hash chain over a game's entries, and the check of an exported game."""
