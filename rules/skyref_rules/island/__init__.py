"""Monster Island: the house rules for flight."""
