"""Replay an invented corpus, with faults put in on purpose, through the production prose gate."""
