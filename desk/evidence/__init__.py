"""What the operator may say about research. The desk's pages and the commands share it."""
