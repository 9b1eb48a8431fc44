"""One file a topic: each command's model and its handler. `table` lists them all."""
