"""The terminal table: the same commands as on Discord, with no token."""
