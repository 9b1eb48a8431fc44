"""What a player can do in any game, and what a game must supply for Skyref to run it."""
