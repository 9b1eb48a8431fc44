"""Dice notation, rolling, exact odds, and the proof that a roll was fixed in advance."""
