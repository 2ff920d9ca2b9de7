import json
from contextlib import nullcontext
from functools import partial

import pytest

from research.llm.client import Model, spent
from research.llm.failures import ModelError
from research.llm.scripted import ScriptedServer, Status, Trickle
from research.search import Query, search
from warehouse.settings.research import ResearchSettings

QUERY = Query("Altavo Meridian 03 opinión", ["one.example", "two.example"])
URLS = ["https://one.example/a", "https://two.example/b", "https://one.example/a"]


def find(workspace, server, engine, **changes):
    searxng = server.search_address if engine == "searxng" else None
    model = Model(workspace, "test/1", "search", server.settings(search_price="0.01", **changes))
    return search(model, ResearchSettings(searxng=searxng, country="ES"), "search.1", QUERY)


def test_searxng_is_asked_in_its_own_words_and_costs_nothing(workspace):
    with ScriptedServer(lambda asked: URLS) as server:
        assert [hit.url for hit in find(workspace, server, "searxng")] == URLS[:2]
    words = "Altavo Meridian 03 opinión site:one.example OR site:two.example"
    assert [asked.body for asked in server.requests] == [{"q": words, "format": "json"}]
    assert spent(workspace, "test/1").cost == 0


def test_the_providers_search_is_one_priced_use_of_its_tool(workspace):
    with ScriptedServer(lambda asked: URLS) as server:
        assert [hit.url for hit in find(workspace, server, "provider")] == URLS[:2]
    [asked] = server.requests
    [tool] = asked.body["tools"]
    assert tool["filters"] == {"allowed_domains": ["one.example", "two.example"]}
    assert (tool["user_location"]["country"], asked.body["max_tool_calls"]) == ("ES", 1)
    assert 0.01 < spent(workspace, "test/1").cost < 0.011


@pytest.mark.parametrize("engine", ["searxng", "provider"])
def test_a_search_may_find_nothing(workspace, engine):
    with ScriptedServer(lambda asked: []) as server:
        assert find(workspace, server, engine) == []


ENGINES_DOWN = json.dumps({"results": [], "unresponsive_engines": [["sample", "CAPTCHA"]]})


@pytest.mark.parametrize(
    ("engine", "answer", "failure_class", "said", "requests"),
    [
        ("provider", {"hits": [{"url": URLS[0]}]}, "bad_request", "set searxng", 1),
        ("searxng", Status(403), "unauthorised", "search.formats", 1),
        ("searxng", Status(200, "<html>"), "outage", "no search results", 2),
        ("searxng", Status(200, ENGINES_DOWN), "outage", "engines were down", 2),
        ("searxng", Trickle(), "timeout", "in time", 1),
    ],
)
def test_a_search_that_was_not_made_is_not_an_empty_one(
    workspace, engine, answer, failure_class, said, requests
):
    seconds = 2 if answer == Trickle() else 60
    with ScriptedServer(lambda asked: answer) as server, pytest.raises(ModelError) as failure:
        find(workspace, server, engine, timeout_seconds=seconds)
    assert (failure.value.failure_class, server.count()) == (failure_class, requests)
    assert said in str(failure.value)


def test_a_page_is_found_once_whatever_its_tracking_code(workspace):
    urls = ["https://a.example/p?id=2&utm_source=openai#top", "https://www.a.example/p/?id=2"]
    with ScriptedServer(lambda asked: urls) as server:
        assert [hit.url for hit in find(workspace, server, "provider")] == [
            "https://a.example/p?id=2"
        ]


BRAVE, BING = ["brave", "Suspended: too many requests"], ["bing", "timeout"]


@pytest.mark.parametrize(
    ("answered_before", "query", "down", "is_outage"),
    [
        (None, QUERY, [BRAVE], False),
        (None, Query("Altavo"), [BRAVE], True),
        ([], QUERY, [BING], False),
        (["bing"], Query("Altavo"), [BRAVE], False),
        (["bing"], QUERY, [BRAVE, BING], True),
    ],
)
def test_an_empty_search_is_an_outage_only_if_no_engine_could_have_answered(
    workspace, answered_before, query, down, is_outage
):
    def engine(asked):
        found = [{"url": None}, {"url": URLS[0], "engines": answered_before}]
        results = found if asked.data["query"] == "padel" else found[:1]
        return Status(200, json.dumps({"results": results, "unresponsive_engines": down}))

    with ScriptedServer(engine) as server:
        model = Model(workspace, "test/1", "search", server.settings())
        ask = partial(search, model, ResearchSettings(searxng=server.search_address))
        if answered_before is not None:
            assert [hit.url for hit in ask("first", Query("padel"))] == URLS[:1]
        with pytest.raises(ModelError, match="were down") if is_outage else nullcontext():
            assert ask("second", query) == []
