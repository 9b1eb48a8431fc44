"""The board as a picture. `picture.picture` is the way in.

Positions become a `scene`, and that becomes a `display_list` of plain `shapes`, with its `counters` and `labels`.
The browser paints the list as SVG, and `png` paints it on a `canvas` for a message. `words` says a scene in text.
"""
