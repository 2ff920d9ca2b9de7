"""The morning watch. Code fetches, SQL compares, and a model only says what matters."""
