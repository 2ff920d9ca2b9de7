import json

import pytest

from research.drafts import Evaluation
from research.llm.client import Model, spent
from research.llm.failures import ModelError
from research.llm.scripted import ScriptedServer
from research.pages import Page
from research.roles import evaluator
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


def test_the_local_evaluator_needs_no_server_and_is_recorded_as_free(workspace, monkeypatch):
    monkeypatch.setattr(evaluator.Entailment, "score", lambda _, premise, text: premise == text)
    workspace.settings_file.write_text(
        '[models]\nmodel = "big"\ninput_price = 9\n[models.evaluator]\napi = "entailment"\n'
    )
    model = Model(workspace, "test/1", "evaluator", workspace.settings().models.of("evaluator"))
    found = evaluator.evaluate(
        model, "evaluator.1", [(5, "Round.", "Round."), (6, "Round.", "No.")]
    )
    assert [(one.sentence_id, one.is_supported) for one in found] == [(5, True), (6, False)]
    assert evaluator.evaluator_name(model.settings) == evaluator.DEFAULT_MODEL
    assert (spent(workspace, "test/1").calls, spent(workspace, "test/1").cost) == (1, 0)
