"""The board as a picture. `picture.picture` is the way in.

`staging` turns positions into a `Scene`, and `words` says it in text. Neither loads Pillow, so anything that
shows a board can use them. `drawing` and what it imports make the PNG.
"""
