"""What a call cost, and the most that it could."""

from dataclasses import dataclass
from decimal import Decimal

from warehouse.settings.models import ModelSettings

_MILLION = 1_000_000
# Covers the markers that a server puts around messages and schemas.
_FRAMING_TOKENS = 500
# The provider chooses how much of the web its search tool reads, so this one is an allowance.
_SEARCH_TOKENS = 30_000
# The usual price of writing to a cache, as a multiple of the input's.
_CACHE_WRITE_FACTOR = Decimal("1.25")


@dataclass(frozen=True)
class Usage:
    input_tokens: int
    output_tokens: int
    cached_input_tokens: int = 0
    searches: int = 0
    # Like the cached tokens, these are among the input tokens.
    cache_write_tokens: int = 0


NOTHING_USED = Usage(0, 0)


def cost_of(usage: Usage | None, settings: ModelSettings) -> Decimal | None:
    if usage is None or settings.input_price is None or settings.output_price is None:
        return None
    if usage.searches and settings.search_price is None:
        return None
    cached = min(usage.cached_input_tokens, usage.input_tokens)
    stored = min(usage.cache_write_tokens, usage.input_tokens - cached)
    cached_price, write_price = settings.cached_input_price, settings.cache_write_price
    if write_price is None:
        write_price = settings.input_price * _CACHE_WRITE_FACTOR
    tokens = (
        (usage.input_tokens - cached - stored) * settings.input_price
        + stored * write_price
        + cached * (settings.input_price if cached_price is None else cached_price)
        + usage.output_tokens * settings.output_price
    )
    return tokens / _MILLION + usage.searches * (settings.search_price or 0)


def worst_cost(
    settings: ModelSettings, input_bytes: int, *, searches: bool = False
) -> Decimal | None:
    """Of one request. No token is shorter than a byte, so this holds for any language."""
    tokens = input_bytes + _FRAMING_TOKENS + searches * _SEARCH_TOKENS
    costs = [
        cost_of(Usage(tokens, settings.max_output_tokens, cached, int(searches), stored), settings)
        for cached, stored in ((0, 0), (tokens, 0), (0, tokens))
    ]
    return max((cost for cost in costs if cost is not None), default=None)
