"""The board as a picture.

`scene` says what to show, and is light. `drawing` loads Pillow and shapely, so import it when first needed.
"""
