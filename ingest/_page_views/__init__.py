"""Reads one period's page views, or queries, from an export of Search Console, Plausible or GA4."""
