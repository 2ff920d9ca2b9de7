"""Feeds and page views, read and landed in the record."""
