"""The brief for guides. SQL groups and ranks the queries, and this looks at result pages."""
