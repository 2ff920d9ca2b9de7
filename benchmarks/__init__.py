"""Speed and memory, measured on generated data. `make bench` runs them."""
