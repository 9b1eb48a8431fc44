"""The ECL: how Chronopia is played by post, and how its league is run."""
