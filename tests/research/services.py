"""Stand-ins on loopback that refuse, ignore or cut what each real service does.

They follow each service's documentation, source and bug reports. Only llama.cpp's was compared with
the real one. The model behind each fills in whatever schema reaches it, and reads nothing.
"""

import json

from research.llm.scripted import ScriptedServer, Status

KEY = "sample-key"
PAGE = "https://one.example/review"
BOUNDS = ("maxItems", "maxLength", "minLength", "minimum", "maximum")


def example(schema):
    if "enum" in schema:
        return schema["enum"][0]
    if "anyOf" in schema:
        return example(schema["anyOf"][0])
    if schema.get("type") == "object":
        return {name: example(each) for name, each in schema["properties"].items()}
    if schema.get("type") == "array":
        return [example(schema["items"])]
    return {"integer": 1, "number": 1, "boolean": True}.get(schema.get("type"), "Sample.")


def error(status, message, **more):
    return Status(status, json.dumps({"error": {"message": message, **more}}))


def schema_of(body):
    return body.get("response_format", {}).get("json_schema", {}).get("schema")


def bound_in(body):
    return next((name for name in BOUNDS if f'"{name}":' in json.dumps(schema_of(body))), None)


def tokens_in(body):
    return sum(len(message["content"]) for message in body["messages"]) // 4


def completion(text, read, limit=None, **usage):
    written = len(text) // 4 + 1
    stop = "length" if limit and written > limit else "stop"
    if stop == "length":
        text, written = text[: limit * 4], limit
    counts = {"prompt_tokens": read, "completion_tokens": written, "total_tokens": read + written}
    choice = {"message": {"role": "assistant", "content": text}, "finish_reason": stop}
    return Status(200, json.dumps({"choices": [choice], "usage": counts | usage}))


class Service(ScriptedServer):
    base = "/v1"
    needs_key = True

    def __init__(self):
        super().__init__(None)

    def answer(self, asked):
        self.requests.append(asked)
        if self.needs_key and asked.headers.get("authorization") != f"Bearer {KEY}":
            return self.wrong_key()
        if asked.path == f"{self.base}/chat/completions":
            return self.chat(asked.body)
        if asked.path == f"{self.base}/responses":
            return self.responses(asked.body)
        return error(404, "Not found")

    def wrong_key(self):
        return error(401, "Incorrect API key provided")

    def responses(self, body):
        return error(404, "Not found")

    def filled_in(self, body):
        return json.dumps(example(schema_of(body)))


class OpenAI(Service):
    def chat(self, body):
        if "max_tokens" in body and body["model"].startswith("gpt-5"):
            said = "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead."
            return error(400, said, param="max_tokens", code="unsupported_parameter")
        if "temperature" in body and body["model"].startswith("gpt-5"):
            return error(400, "Unsupported value: 'temperature'", code="unsupported_value")
        return completion(self.filled_in(body), tokens_in(body))

    def responses(self, body):
        model, [tool] = body["model"], body["tools"]
        for name in ("reasoning_effort", "verbosity", "seed"):
            if name in body:
                return error(400, f"Unknown parameter: '{name}'.", param=name)
        if "reasoning" in body and not model.startswith("gpt-5"):
            return error(400, "Unsupported parameter: 'reasoning.effort'", param="reasoning.effort")
        if body.get("reasoning") == {"effort": "minimal"}:
            return error(400, "These tools cannot be used with reasoning.effort 'minimal'")
        if "filters" in tool and not model.startswith("gpt-5"):
            return error(400, f"Parameter 'filters' not supported with model '{model}'")
        cited = {"type": "url_citation", "url": f"{PAGE}?utm_source=openai", "title": "Review"}
        output = [
            {"type": "web_search_call", "action": {"sources": [{"url": PAGE}]}},
            {"type": "message", "content": [{"text": "Found.", "annotations": [cited]}]},
        ]
        usage = {"input_tokens": 8000, "output_tokens": 100}
        return Status(200, json.dumps({"status": "completed", "output": output, "usage": usage}))


class Anthropic(Service):
    def chat(self, body):
        """It ignores response_format, so the model knows only what the instructions say."""
        last_line = body["messages"][0]["content"].splitlines()[-1]
        text = "The racket seems to be round."
        if last_line.startswith("{"):
            found = json.dumps(example(json.loads(last_line)), indent=1)
            text = f"Here is the result:\n\n```json\n{found}\n```\n\nTell me if you need more."
        return completion(text, tokens_in(body))


class Gemini(Service):
    base = "/v1beta/openai"
    THOUGHT = 900

    def refuse(self, message):
        body = [{"error": {"code": 400, "message": message, "status": "INVALID_ARGUMENT"}}]
        return Status(400, json.dumps(body))

    def wrong_key(self):
        return self.refuse("API key not valid. Please pass a valid API key.")

    def chat(self, body):
        if "max_tokens" in body and "max_completion_tokens" in body:
            return self.refuse("max_tokens and max_completion_tokens cannot both be set")
        # The real one allows a few, within a budget that it does not publish.
        if bound_in(body):
            return self.refuse("The schema produces a constraint that has too many states")
        text, read = self.filled_in(body), tokens_in(body)
        return completion(text, read, total_tokens=read + len(text) // 4 + 1 + self.THOUGHT)


class OpenRouter(Service):
    """With Claude behind it."""

    base = "/api/v1"

    def __init__(self):
        super().__init__()
        listed = {"id": "anthropic/claude-haiku-4.5", "context_length": 200_000}
        self.documents["/api/v1/models"] = {"data": [{"id": "other", "context_length": 8}, listed]}

    def chat(self, body):
        if bound := bound_in(body):
            raw = json.dumps({"error": {"message": f"property '{bound}' is not supported"}})
            return error(200, "Provider returned error", code=400, metadata={"raw": raw})
        read = tokens_in(body)
        details = {"cached_tokens": 0, "cache_write_tokens": read}
        return completion(self.filled_in(body), read, prompt_tokens_details=details)


class Ollama(Service):
    needs_key = False

    def __init__(self, context=4096, *, tells=True, halves=False):
        super().__init__()
        self.context, self.tells, self.halves = context, tells, halves

    def chat(self, body):
        if self.tells:
            loaded = {"name": body["model"], "context_length": self.context}
            self.documents["/api/ps"] = {"models": [loaded]}
        read = tokens_in(body)
        if read > self.context:
            # Newer versions keep half of the context, and older ones all of it.
            read = self.context // 2 + 2 if self.halves else self.context
        text = f'<think>Perhaps {{"shape": "flat"}}?</think>\n{self.filled_in(body)}'
        return completion(text, read, body.get("max_tokens"))


class LlamaCpp(Service):
    needs_key = False

    def __init__(self, context=4096):
        super().__init__()
        self.context = context
        self.documents["/props"] = {"default_generation_settings": {"n_ctx": context}}

    def chat(self, body):
        if (read := tokens_in(body)) > self.context:
            said = f"request ({read} tokens) exceeds the available context size"
            return error(400, said, code=400, type="exceed_context_size_error")
        return completion(self.filled_in(body), read, body.get("max_tokens"))

    def responses(self, body):
        """It ignores the schema and the search tool."""
        output = [{"type": "message", "content": [{"text": "The racket seems to be round."}]}]
        return Status(200, json.dumps({"status": "completed", "output": output}))


def searxng(asked):
    """One engine is always suspended, some results are no pages, and no site holds anything."""
    found = [{"url": None, "title": "An answer"}, {"url": PAGE, "engines": ["bing"]}]
    down = [["brave", "Suspended: too many requests"]]
    results = [] if "site:" in asked.data["query"] else found
    return Status(200, json.dumps({"results": results, "unresponsive_engines": down}))
