"""What to try next, for someone's first game. Each game has its own lessons."""

from skyref_rules.core.messages import Words

words = Words(__name__)
