"""What every game is built from: exact numbers, names, bases for a step, and rulings."""
