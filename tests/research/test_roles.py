import json

import pytest

from research._trimming import Trim, plan_trim
from research.drafts import Block, Evaluation, Sentence
from research.llm.client import Model, spent
from research.llm.failures import ModelError
from research.llm.scripted import ScriptedServer
from research.pages import Page
from research.roles import evaluator, projector
from research.roles.researcher import find_sources

NOTHING = {"sources": [], "unsure": [], "missing": []}


def test_pages_share_the_researchers_input_and_never_overflow_it(workspace):
    texts = ['"ñ"\n' * 5000, "A short page.", "🎾" * 5000]
    pages = [Page(f"https://{n}.example/", "read", text=text) for n, text in enumerate(texts)]
    with ScriptedServer(lambda asked: NOTHING) as server:
        model = Model(workspace, "test/1", "researcher", server.settings(max_input_bytes=4000))
        find_sources(model, "researcher.1", "Altavo Meridian 03", [], pages)
    [asked] = server.requests
    assert 3900 < len(json.dumps(asked.data, ensure_ascii=False).encode()) <= 4000
    shown = [page["text"] for page in asked.data["pages"]]
    assert shown[1] == texts[1]
    assert all(len(start) > 400 for start in shown[::2])
    assert all(text.startswith(start) for text, start in zip(texts, shown, strict=True))


def test_an_evaluators_word_holds_only_for_the_sentences_that_it_read(workspace):
    verdicts = [{"number": n, "reason": "", "is_supported": True} for n in (1, 7)]
    with ScriptedServer(lambda asked: {"judgements": verdicts}) as server:
        live = Model(workspace, "test/1", "evaluator", server.settings())
        asked = [(41, "It is round.", "It is round."), (42, "It is round.", "It is red.")]
        assert evaluator.evaluate(live, "evaluator.1", asked) == [Evaluation(41, True, "")]
    replayed = Model(workspace, "test/1", "evaluator", live.settings, is_replay=True)
    with pytest.raises(ModelError, match="no reply"):
        evaluator.evaluate(replayed, "evaluator.1", asked[::-1])


def quoted(claim_id, *, is_witnessed):
    page = {"publisher": "Lab", "language": "es", "quote": "ñ" * 300, "context": "ñ" * 300}
    return page | {"claim_id": claim_id, "claim": "It is round.", "is_witnessed": is_witnessed}


def test_specifications_make_room_for_witnessed_claims_and_only_those_shown_can_be_refused(
    workspace,
):
    claims = [quoted(n, is_witnessed=n < 3) for n in range(1, 9)]
    said = [{"claim_id": n, "reason": "No.", "is_supported": n == 1} for n in (1, 2, 2, 8)]
    with ScriptedServer(lambda asked: {"claims": said, "judgements": []}) as server:
        model = Model(workspace, "test/1", "evaluator", server.settings(max_input_bytes=4500))
        _, refusals = evaluator._evaluate_with_quotes(model, "a", "Arco", [], claims)
        with pytest.raises(ModelError, match="Raise max_input_bytes"):
            evaluator._evaluate_with_quotes(model, "b", "Arco", [], [claims[0]] * 4)
    assert [claim["claim_id"] for claim in server.requests[0].data["claims"]] == [1, 2, 3]
    assert [refusal.claim_id for refusal in refusals] == [2]


def test_replies_of_the_earlier_shapes_are_read_and_replayed(workspace):
    old = {"judgements": [{"number": 1, "reason": "", "is_supported": True}]}
    asked = [(41, "It is round.", "It is round.")]
    with ScriptedServer(lambda asked: old) as server:
        live = Model(workspace, "test/1", "evaluator", server.settings())
        evaluator.evaluate(live, "evaluator.1", asked)
    replayed = Model(workspace, "test/1", "evaluator", live.settings, is_replay=True)
    claims = [quoted(1, is_witnessed=True)]
    found = evaluator._evaluate_with_quotes(replayed, "evaluator.1", "Arco", asked, claims)
    assert found == ([Evaluation(41, True, "")], [])
    assert projector.Block(section="on_court", sentences=[]).section == "on_court"
    assert "on_court" not in json.dumps(projector.Draft.model_json_schema())


def test_a_draft_is_not_trimmed_of_its_only_word_on_a_weakness():
    facts = [
        {"claim_id": 1, "section": "strengths", "statement": "Powerful."},
        {"claim_id": 2, "section": "weaknesses", "statement": "Uncomfortable."},
    ]
    good, bad = (
        {"sentence_id": n, "claim_ids": [str(n)], "text": "Reworded.", "verdict": "passed"}
        for n in (1, 2)
    )
    refused = {"verdict": "refused"}
    assert plan_trim([good | refused, bad], facts, may_restate=False) == Trim([1], [])
    assert plan_trim([good, bad | refused], facts, may_restate=False) is None
    assert plan_trim([good, bad | refused], facts, may_restate=True) == Trim(
        [2], [Block("weaknesses", [Sentence("Uncomfortable.", [2])])]
    )


def test_the_local_evaluator_needs_no_server_and_is_recorded_as_free(workspace, monkeypatch):
    monkeypatch.setattr(evaluator.Entailment, "score", lambda _, premise, text: premise == text)
    workspace.settings_file.write_text(
        '[models]\nmodel = "big"\ninput_price = 9\n[models.evaluator]\napi = "entailment"\n'
    )
    model = Model(workspace, "test/1", "evaluator", workspace.settings().models.of("evaluator"))
    asked, claims = [(5, "Round.", "Round."), (6, "Round.", "No.")], [quoted(1, is_witnessed=True)]
    found, refusals = evaluator._evaluate_with_quotes(model, "evaluator.1", "Arco", asked, claims)
    assert refusals == []
    assert [(one.sentence_id, one.is_supported) for one in found] == [(5, True), (6, False)]
    assert evaluator.evaluator_name(model.settings) == evaluator.DEFAULT_MODEL
    assert (spent(workspace, "test/1").calls, spent(workspace, "test/1").cost) == (1, 0)
