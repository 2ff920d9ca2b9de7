"""The command line, the daily job and the demo."""
