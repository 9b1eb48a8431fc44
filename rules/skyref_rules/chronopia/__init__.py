"""Chronopia: the rules for flying models."""
