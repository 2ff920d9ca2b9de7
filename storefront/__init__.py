"""The public database and the static site."""
