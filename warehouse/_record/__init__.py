"""Notice that the record is missing, smaller or damaged, before anything is built on it."""
