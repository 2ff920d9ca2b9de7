"""Fetch pages and call models; the gate models judge what comes back."""
