"""Army lists, and what every game keeps about the units on them."""
