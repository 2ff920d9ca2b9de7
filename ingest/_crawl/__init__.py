"""The `pages` format: a shop's sitemap, then the structured data of each product's page."""
