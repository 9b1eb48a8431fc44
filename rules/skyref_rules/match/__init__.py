"""What every game played by post has: seats, turns, proposals, endings and reminders."""
