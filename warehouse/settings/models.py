"""The [models] section, and each [models.ROLE] section over it."""

from decimal import Decimal
from typing import Annotated, Literal

from pydantic import AfterValidator, Field, HttpUrl, JsonValue

from warehouse.settings.base import Section

ModelRole = Literal["researcher", "proposer", "projector", "evaluator", "watch", "search"]

# These would lift the limits that the worst-case cost rests on, or give a role a tool.
_FIXED_OPTIONS = frozenset(
    {"model", "messages", "input", "instructions", "response_format", "text", "stream", "n"}
    | {"tools", "functions", "max_tool_calls", "web_search_options", "background"}
    | {"max_tokens", "max_completion_tokens", "max_output_tokens"}
)


def _plain_address(text: str) -> str:
    try:
        url = HttpUrl(text)
    except ValueError:
        raise ValueError("should start with http:// or https://, and name a host") from None
    if url.username or url.password or url.query:
        raise ValueError("is kept in the record, so it may hold no password and no query")
    return text.strip().rstrip("/")


def _free_options(options: dict[str, JsonValue]) -> dict[str, JsonValue]:
    if fixed := sorted(_FIXED_OPTIONS & options.keys()):
        raise ValueError(f"{', '.join(fixed)} is set by PadelScout. Remove it")
    return options


def _variable_name(text: str) -> str:
    if not (text.isascii() and text.isidentifier()):
        raise ValueError("should be the name of an environment variable, not the key itself")
    return text


Address = Annotated[str, AfterValidator(_plain_address)]
Price = Annotated[Decimal, Field(ge=0, le=100_000)]


class ModelSettings(Section):
    model: str | None = Field(default=None, min_length=1)
    # No default, so that nothing is sent or spent until the operator names a server.
    address: Address | None = None
    key_env: Annotated[str, AfterValidator(_variable_name)] | None = None
    api: Literal["chat", "responses", "entailment"] = "chat"
    timeout_seconds: float = Field(default=180, gt=0)
    max_input_bytes: int = Field(default=60_000, ge=2_000)
    max_output_tokens: int = Field(default=6_000, ge=16)
    # For a million tokens. A cost with a missing price is unknown, not zero.
    input_price: Price | None = None
    cached_input_price: Price | None = None
    # For input that the provider writes to its cache. Without it, a quarter over input_price.
    cache_write_price: Price | None = None
    output_price: Price | None = None
    # For one search by the provider's own tool.
    search_price: Price | None = None
    options: Annotated[dict[str, JsonValue], AfterValidator(_free_options)] = Field(
        default_factory=dict
    )


class ModelsSettings(ModelSettings):
    researcher: ModelSettings = ModelSettings()
    proposer: ModelSettings = ModelSettings()
    projector: ModelSettings = ModelSettings()
    evaluator: ModelSettings = ModelSettings()
    watch: ModelSettings = ModelSettings()
    search: ModelSettings = ModelSettings()

    def of(self, role: ModelRole) -> ModelSettings:
        own: ModelSettings = getattr(self, role)
        if own.api == "entailment":
            return own
        shared = self.model_dump(include=set(ModelSettings.model_fields))
        if own.address not in (None, self.address):
            # One provider's key must never reach another, and its prices say nothing there.
            shared = {
                name: value
                for name, value in shared.items()
                if name != "key_env" and not name.endswith("_price")
            }
            if self.address:
                # They were written for that server, and another may refuse them.
                del shared["options"]
        return ModelSettings(**shared | own.model_dump(exclude_unset=True))
