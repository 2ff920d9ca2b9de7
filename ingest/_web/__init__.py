"""The web as feeds, research and the watch all read it: fetching, sitemaps and structured data."""
