"""A feed's closed choices, apart from the settings so that `--help` need not load pydantic."""

from typing import Literal

FeedFormat = Literal["table", "awin", "google", "shopify", "woocommerce", "pages", "json", "xml"]
DecimalMark = Literal[".", ","]
