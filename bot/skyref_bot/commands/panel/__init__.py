"""/play: one private panel that offers only what can be done now."""
