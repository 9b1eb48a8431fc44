"""Static pages that work with no server and no network."""
