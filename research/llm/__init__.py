"""Bounded, recorded calls to any OpenAI-compatible server."""
