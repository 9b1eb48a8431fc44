"""The table, what stands on it, and how to measure it. Nothing here knows any game's rules.

`state`, `reading` and `tables` are light. The other modules load shapely, so import them when first needed.
"""
