"""Which URLs and addresses the fetcher may touch."""

from ingest._web.addresses import FetchError, checked_url, host_of, require_public

__all__ = ["FetchError", "checked_url", "host_of", "require_public"]
