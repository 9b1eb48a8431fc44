"""Looking after a bot: checks, backups and restores."""
