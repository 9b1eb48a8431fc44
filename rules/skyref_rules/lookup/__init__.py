"""Finding the clause that answers a player's question, or knowing that none does."""
