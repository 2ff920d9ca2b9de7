"""The operator's local web workspace."""
