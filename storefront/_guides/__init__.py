"""Guides: each is a filter that the operator chose, listed anew from every build."""
