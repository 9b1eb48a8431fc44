"""Runs commands and timers against the store. Both front ends come through here."""
