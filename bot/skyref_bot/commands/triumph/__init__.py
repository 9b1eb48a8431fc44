"""Fantasy Triumph's commands."""
