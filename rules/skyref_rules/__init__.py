"""Skyref's rules as a library: no I/O, no clock, no randomness and no Discord."""
