"""What is known of the record without opening it: its tally, its backups, the advice for a loss."""
