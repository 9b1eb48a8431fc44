"""Chronopia's commands."""
