"""Compare arms as the researcher and as the proposer, by the claims that the gates accept."""
