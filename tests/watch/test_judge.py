"""The judge's bounds, against a server that misbehaves."""

import pytest

from research.llm.client import Model
from research.llm.scripted import Refusal, ScriptedServer
from research.watch.judge import CHANGES_A_CALL, MAX_CALLS, judge


def changes(count, excerpt="Some words."):
    facts = dict.fromkeys(
        ["publisher", "own_date", "age", "is_new_to_us", "role", "rackets", "brands"]
    )
    change = facts | {"finding": "other_page", "title": "A page", "excerpt": excerpt}
    return [change | {"item_id": 100 + number} for number in range(count)]


def ask(workspace, script, asked, **settings):
    with ScriptedServer(script) as server:
        model = Model(workspace, "watch/1", "watch", server.settings(**settings))
        return judge(model, asked), server


def dismiss(asked):
    numbers = [change["number"] for change in asked.data["changes"]]
    return {"judgements": [{"number": n, "why": "No.", "matters": False} for n in numbers]}


def test_what_the_calls_cannot_hold_stays_unjudged(workspace):
    ruling, server = ask(workspace, dismiss, changes(MAX_CALLS * CHANGES_A_CALL + 1))

    assert server.count() == MAX_CALLS
    assert list(ruling.by_item) == list(range(100, 100 + MAX_CALLS * CHANGES_A_CALL))
    assert "more changes than" in ruling.unjudged_because


def test_a_small_input_limit_makes_smaller_calls(workspace):
    ruling, server = ask(workspace, dismiss, changes(6, "ñ" * 250), max_input_bytes=2000)

    assert (server.count(), len(ruling.by_item), ruling.unjudged_because) == (2, 6, None)


def test_a_reply_can_add_nothing_and_silence_hides_nothing(workspace):
    answers = [(0, False), (1, True), (1, False), (9, True)]
    reply = [
        {"number": number, "matters": matters, "why": "A\nlong\x1b one" * 99, "title": "Mine"}
        for number, matters in answers
    ]

    ruling, _ = ask(workspace, lambda asked: {"judgements": reply}, changes(2))

    [(item_id, judgement)] = ruling.by_item.items()
    assert (item_id, judgement.matters, len(judgement.why)) == (100, True, 240)
    assert judgement.why.isprintable()
    assert "no answer for some" in ruling.unjudged_because


@pytest.mark.parametrize(("fault", "calls"), [("not JSON", 2), (Refusal(), 1)])
def test_a_model_that_fails_is_not_asked_again(workspace, fault, calls):
    ruling, server = ask(workspace, lambda asked: fault, changes(60))

    assert (server.count(), ruling.by_item, ruling.has_failed) == (calls, {}, True)
