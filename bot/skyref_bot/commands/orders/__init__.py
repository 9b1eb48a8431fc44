"""/order: the preview, Confirm, and the one message that follows."""
