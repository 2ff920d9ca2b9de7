"""A sample market. Its brands, shops and prices are invented, and the same on every run."""
