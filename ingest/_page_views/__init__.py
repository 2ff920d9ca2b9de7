"""Reads each page's views in one period from an export of Search Console, Plausible or GA4."""
