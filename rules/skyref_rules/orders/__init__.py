"""Orders as players write them in an email. Each game supplies its own verbs."""
