"""The manual's settings for each service, against a stand-in that refuses what it does."""

import json
import re
from contextlib import ExitStack
from decimal import Decimal
from pathlib import Path

import httpx
import pytest

from research._topics import offers
from research.llm.client import Model, spent
from research.llm.failures import ModelError
from research.llm.scripted import ScriptedServer, Status
from research.planning import MOST_QUESTIONS
from research.roles import researcher
from research.search import Query, search
from research.watch import judge
from tests.research import services
from tests.research.services import KEY, PAGE, LlamaCpp, Ollama
from warehouse.connections import rows

MANUAL = (Path(__file__).parents[2] / "docs/models.md").read_text(encoding="utf-8")
SERVICES = {
    "OpenAI": services.OpenAI,
    "Anthropic": services.Anthropic,
    "Gemini": services.Gemini,
    "OpenRouter": services.OpenRouter,
    "Ollama": Ollama,
    "llama.cpp": LlamaCpp,
}
SENTENCE = "La pala tiene forma redonda y un balance bajo. "


@pytest.fixture
def paste(workspace, monkeypatch):
    """Sets up a section of the manual. Only the hosts change, to those of the stand-ins."""

    def start(name, *changes, server=None):
        section = MANUAL.partition(f"\n## {name}\n")[2].partition("\n## ")[0]
        settings = re.search(r"```toml\n(.*?)```", section, re.S)[1]
        context = re.findall(r"(?:OLLAMA_CONTEXT_LENGTH=| -c )(\d+)", section)[:1]
        server = stack.enter_context(server or SERVICES[name](*map(int, context)))
        engine = stack.enter_context(ScriptedServer(services.searxng))
        for setting, host in (("address", server), ("searxng", engine)):
            settings = re.sub(rf'(?<={setting} = ")\w+://[^/"]+', host.search_address, settings)
        for variable in re.findall(r'key_env = "(\w+)"', settings):
            monkeypatch.setenv(variable, KEY)
        for old, new in changes:
            assert old in settings
            settings = settings.replace(old, new)
        workspace.settings_file.write_text(settings)
        return server

    with ExitStack() as stack:
        yield start


def model(workspace, role):
    return Model(workspace, "test/1", role, workspace.settings().models.of(role))


def calls(workspace):
    with workspace.read() as connection:
        query = "from research.model_requests join research.model_replies using (call_id)"
        return rows(connection, f"{query} order by started_at")


def verdicts(result):
    return dict(re.findall(r"^(\w+) +(ok|note|fault) ", result.out, re.M))


@pytest.mark.parametrize("name", SERVICES)
def test_the_manuals_settings_pass_the_check_and_every_real_schema(workspace, cli, paste, name):
    server = paste(name)
    result = cli("research", "--check", workspace=workspace)
    assert result.status == 0, result.text
    roles = ("researcher", "proposer", "projector", "evaluator", "watch", "search", "prices")
    context = "note" if name in ("OpenAI", "Anthropic", "Gemini") else "ok"
    assert verdicts(result) == dict.fromkeys(roles, "ok") | {"context": context}
    assert f"Cost: {sum(call['cost'] for call in calls(workspace)):.4f}." in result.out
    assert max(len(json.dumps(asked.data)) for asked in server.requests) < 1000
    checked = len(calls(workspace))

    others = {
        "search": [],
        "watch": [judge.PROMPT],
        "researcher": [researcher.PROMPT, offers.PROMPT],
    }
    for role, prompts in (MOST_QUESTIONS | others).items():
        for prompt in set(prompts):
            assert model(workspace, role).ask(prompt.hash, prompt, {"text": SENTENCE * 200})
    found = search(model(workspace, "search"), workspace.settings().research, "s", Query("padel"))
    assert [hit.url for hit in found] == [PAGE]
    # Whatever the server had to refuse, it refused during the check.
    assert {call["failure_class"] for call in calls(workspace)[checked:]} == {None}
    assert all(call["cost"] <= call["worst_cost"] for call in calls(workspace))
    with workspace.read() as connection:
        assert rows(connection, "from research.runs") == []


BOUNDED = {"type": "array", "items": {"type": "string"}, "maxItems": 8}
CHAT = {
    "model": "gpt-5-mini",
    "messages": [{"content": "Name the shape."}, {"content": "{}"}],
    "response_format": {"json_schema": {"schema": BOUNDED}},
}
LONG = {"messages": [{"content": SENTENCE * 1000}, {"content": "{}"}]}
SEARCH = {"model": "gpt-4.1-mini", "input": "{}", "tools": [{"type": "web_search"}]}


@pytest.mark.parametrize(
    ("name", "body", "status", "said"),
    [
        ("OpenAI", CHAT | {"max_tokens": 99}, 400, "max_completion_tokens"),
        ("OpenAI", SEARCH | {"reasoning_effort": "low"}, 400, "reasoning_effort"),
        ("OpenAI", SEARCH | {"tools": [{"filters": {}}]}, 400, "'filters' not supported"),
        ("OpenAI", SEARCH, 200, "utm_source=openai"),
        ("Anthropic", CHAT, 200, "seems to be round"),
        ("Anthropic", SEARCH, 404, "Not found"),
        ("Gemini", CHAT, 400, "too many states"),
        ("Gemini", CHAT | {"max_tokens": 9, "max_completion_tokens": 9}, 400, "both be set"),
        ("OpenRouter", CHAT, 200, "'maxItems' is not supported"),
        ("Ollama", CHAT | LONG, 200, '"prompt_tokens": 4096'),
        ("Ollama", CHAT | {"max_completion_tokens": 2}, 200, '"stop"'),
        ("Ollama", CHAT | {"max_tokens": 2}, 200, '"length"'),
        ("llama.cpp", CHAT | LONG, 400, "exceed_context_size_error"),
        ("llama.cpp", SEARCH, 200, "seems to be round"),
    ],
)
def test_each_stand_in_fails_a_careless_request(name, body, status, said):
    with SERVICES[name]() as server:
        path = "responses" if "input" in body else "chat/completions"
        reply = httpx.post(
            f"{server.search_address}{server.base}/{path}",
            json=body,
            headers={"Authorization": f"Bearer {KEY}"},
            trust_env=False,
        )
    assert (reply.status_code, said in reply.text) == (status, True)


def test_a_refused_limit_takes_one_attempt_once_and_is_free(workspace, paste):
    server = paste("OpenAI")
    for step in ("one", "two"):
        model(workspace, "researcher").ask(step, researcher.PROMPT, {})
    limits = [{k: v for k, v in one.body.items() if "tokens" in k} for one in server.requests]
    assert limits == [{"max_tokens": 6000}, *[{"max_completion_tokens": 6000}] * 2]
    first = calls(workspace)[0]
    assert (first["failure_class"], first["cost"]) == ("max_tokens_refused", 0)


def test_a_small_model_searches_sites_by_words_and_without_the_shared_effort(workspace, cli, paste):
    server = paste("OpenAI", ("[research]", '[models.search]\nmodel = "gpt-4.1-mini"\n[research]'))
    assert cli("research", "--check", workspace=workspace).status == 0
    server.requests.clear()
    query = Query("Altavo", ["one.example", "two.example"])
    assert search(model(workspace, "search"), workspace.settings().research, "s", query)
    [asked] = server.requests
    assert asked.data == {"query": "Altavo site:one.example OR site:two.example"}
    assert json.loads(calls(workspace)[-1]["input"]) == asked.data


def test_chats_options_are_put_in_the_words_of_responses(workspace, paste):
    server = paste("OpenAI", ('"low"', '"minimal", verbosity = "low", seed = 7'))
    search(model(workspace, "search"), workspace.settings().research, "s", Query("padel"))
    [asked] = server.requests
    assert (asked.body["reasoning"], asked.body["text"]) == (
        {"effort": "low"},
        {"verbosity": "low"},
    )


def test_thinking_and_cache_writes_are_paid_for(workspace, paste):
    for name in ("Gemini", "OpenRouter"):
        paste(name)
        model(workspace, "researcher").ask(name, researcher.PROMPT, {})
    thought, stored = calls(workspace)
    assert thought["output_tokens"] == stored["output_tokens"] + services.Gemini.THOUGHT
    prices = [(thought, "0.30", "2.50"), (stored, "1.25", "5")]
    assert spent(workspace, "test/1").cost * 10**6 == sum(
        call["input_tokens"] * Decimal(read) + call["output_tokens"] * Decimal(written)
        for call, read, written in prices
    )


@pytest.mark.parametrize(
    ("server", "sentences", "failure_class", "requests"),
    [
        (Ollama(4096), 1200, "prompt_cut", 1),
        (Ollama(4096), 300, "prompt_cut", 2),
        (Ollama(4000), 330, "prompt_cut", 2),
        (Ollama(4096, halves=True), 300, "prompt_cut", 1),
        (Ollama(2777), 600, "prompt_cut", 1),
        (LlamaCpp(4096), 400, "too_long", 1),
    ],
)
def test_a_prompt_that_did_not_fit_gives_no_reply(
    workspace, paste, server, sentences, failure_class, requests
):
    paste("Ollama", ("24000", "60000"), server=server)
    for _ in range(2):
        with pytest.raises(ModelError, match="larger context") as failure:
            model(workspace, "researcher").ask("one", researcher.PROMPT, SENTENCE * sentences)
    assert (failure.value.failure_class, server.count()) == (failure_class, requests)


def test_a_whole_prompt_that_happens_to_count_4096_is_not_lost(workspace):
    def count(asked):
        empty = json.dumps({"sources": [], "unsure": [], "missing": []})
        return services.completion(empty, services.tokens_in(asked.body))

    text = (SENTENCE * 400)[: 4096 * 4 - len(researcher.PROMPT.asking_for_json)]
    with ScriptedServer(count) as server:
        Model(workspace, "test/1", "researcher", server.settings()).ask(
            "a", researcher.PROMPT, text
        )
    first, second = calls(workspace)
    assert (first["input_tokens"], second["failure_class"]) == (4096, None)


NO_SEARXNG = ("searxng =", "# searxng =")


@pytest.mark.parametrize(
    ("name", "changes", "server", "subject", "said"),
    [
        ("Ollama", [], Ollama(4096), "context", "holds 4096 tokens"),
        ("Ollama", [], Ollama(8192, tells=False), "context", "OLLAMA_CONTEXT_LENGTH"),
        ("llama.cpp", [], LlamaCpp(4096), "context", "lower max_input_bytes"),
        ("llama.cpp", [NO_SEARXNG], None, "search", "set searxng"),
        ("llama.cpp", [("timeout", 'api = "responses"\ntimeout')], None, "proposer", "JSON"),
        ("Anthropic", [NO_SEARXNG], None, "search", "set searxng"),
        ("Anthropic", [("output_price", "# ")], None, "prices", "Without output_price"),
        ("Anthropic", [("5.00\n\n", "500\n\n")], None, "prices", "lets none start"),
        ("OpenAI", [('reasoning_effort = "low"', "temperature = 0")], None, "watch", "options"),
        ("OpenAI", [("OPENAI_API_KEY", "UNSET_KEY")], None, "search", "variable UNSET_KEY"),
        ("Gemini", [("key_env", "# ")], None, "evaluator", "Check key_env"),
    ],
)
def test_the_check_names_a_fault_and_its_mend(
    workspace, cli, paste, name, changes, server, subject, said
):
    paste(name, *changes, server=server)
    result = cli("research", "--check", workspace=workspace)
    assert (result.status, verdicts(result)[subject]) == (1, "fault")
    assert said in result.out


def test_a_free_model_that_does_not_tell_its_context_is_sent_one_full_question(
    workspace, cli, paste
):
    server = paste("Ollama", server=Ollama(16384, tells=False))
    assert verdicts(cli("research", "--check", workspace=workspace))["context"] == "ok"
    assert [len(json.dumps(one.data)) > 24000 for one in server.requests] == [False] * 5 + [True]


def test_the_check_says_what_to_set_and_never_answers_from_the_record(workspace, cli):
    bare = cli("research", "--check", workspace=workspace)
    assert (bare.status, "set model and address" in bare.out) == (1, True)
    assert "takes nothing else" in cli("research", "--check", "--retry", workspace=workspace).err
    with ScriptedServer(lambda asked: Status(402)) as server:
        workspace.settings_file.write_text(server.toml)
        for _ in range(2):
            assert "Add credit" in cli("research", "--check", workspace=workspace).out
    assert server.count() == 12
