"""How a command is declared and read, and what its handler is given."""
