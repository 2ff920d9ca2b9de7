"""Ask a server how many tokens its model can hold. These requests run no model, and are free."""

from typing import Any

import anyio
import httpx
from anyio.from_thread import start_blocking_portal

from research.llm.wire import may_use_proxy
from warehouse.settings.models import ModelSettings

_SECONDS = 10


def stated_context(settings: ModelSettings, key: str | None) -> int | None:
    """None if the server does not say. Ollama says it only of a model that it has loaded."""
    address = str(settings.address)
    root, names = address.removesuffix("/v1"), (settings.model, f"{settings.model}:latest")
    with start_blocking_portal() as portal:
        # OpenRouter and vLLM answer the first, and Ollama the second.
        for url, field in ((f"{address}/models", "data"), (f"{root}/api/ps", "models")):
            listed = portal.call(_get, url, key).get(field)
            for one in listed if isinstance(listed, list) else []:
                is_ours = isinstance(one, dict) and one.get("id", one.get("name")) in names
                if is_ours and (size := _size(one)):
                    return size
        # llama.cpp has one model, whatever it is called.
        return _size(portal.call(_get, f"{root}/props", key).get("default_generation_settings"))


def _size(model: object) -> int | None:
    names = ("context_length", "max_model_len", "n_ctx")
    sizes = [model.get(name) for name in names] if isinstance(model, dict) else []
    return next((size for size in sizes if isinstance(size, int) and size > 0), None)


async def _get(url: str, key: str | None) -> dict[str, Any]:
    headers = {"Authorization": f"Bearer {key}"} if key else {}
    try:
        async with httpx.AsyncClient(timeout=None, trust_env=may_use_proxy(url)) as client:
            with anyio.fail_after(_SECONDS):
                document = (await client.get(url, headers=headers)).json()
    except (httpx.HTTPError, TimeoutError, ValueError):
        return {}
    return document if isinstance(document, dict) else {}
