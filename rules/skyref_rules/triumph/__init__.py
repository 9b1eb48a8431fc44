"""Fantasy Triumph: the rules for flying stands."""
