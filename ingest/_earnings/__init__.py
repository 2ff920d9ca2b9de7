"""Reads an affiliate network's transactions, and adds them to the record."""
