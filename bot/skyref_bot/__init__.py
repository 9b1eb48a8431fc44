"""The Skyref service, its store and its two front ends."""
