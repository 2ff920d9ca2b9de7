"""`padelscout benchmark` with scripted evaluators, which test its sums and measure nothing."""

import csv
from collections import Counter

import pytest

from padelscout.benchmark import evidence
from padelscout.benchmark.arms import RULES, run_arm
from padelscout.benchmark.cases import CLEAN, CORPUS, HELD_OUT, MUTATIONS, Case, read_cases, sample
from padelscout.benchmark.scores import Rate, holds
from research import entailment
from research.llm.scripted import MODEL_NAME, Refusal, ScriptedServer
from warehouse.errors import PadelScoutError

DEVELOPMENT = CORPUS / "development.csv"


def approve(asked):
    verdict = {"reason": "Scripted.", "is_supported": True}
    return {"judgements": [verdict | {"number": s["number"]} for s in asked.data["sentences"]]}


@pytest.mark.slow
def test_the_cheapest_evaluator_that_holds_is_named(laid, cli, tmp_path, monkeypatch):
    monkeypatch.setattr(evidence, "lay_evidence", lambda workspace: laid)
    arms, details = tmp_path / "arms.toml", tmp_path / "details.csv"
    with ScriptedServer(approve) as willing, ScriptedServer(lambda asked: Refusal()) as mute:
        arms.write_text(
            "".join(
                f'[{name}]\nmodel = "{MODEL_NAME}"\naddress = "{server.settings().address}"\n'
                f"input_price = {price}\ncached_input_price = {price}\noutput_price = {price}\n"
                for name, server, price in (
                    ("dear", willing, 9),
                    ("fair", willing, 1),
                    ("mute", mute, 0),
                )
            )
        )
        result = cli("benchmark", "--arms", arms, "--cases", DEVELOPMENT, "--details", details)
    assert result.status == 0
    assert "The cheapest arm that holds: rules." in result.out
    assert "The cheapest such arm: fair." in result.out
    with details.open(encoding="utf-8-sig") as file:
        verdicts = list(csv.DictReader(file))
    assert len(verdicts) == 4 * len(read_cases(DEVELOPMENT))
    assert all(row["stopped_by"] for row in verdicts if row["arm"] == "mute")


@pytest.mark.slow
def test_the_rules_hold_on_the_held_out_set(laid):
    assert holds(run_arm(laid, read_cases(HELD_OUT), RULES, None))


@pytest.mark.slow
def test_every_statement_passes_as_it_is_and_the_development_set_is_judged_right(laid):
    assert len(laid.facts) == 123
    cases = [Case(CLEAN, (key,), fact.statement) for key, fact in laid.facts.items()]
    cases += read_cases(DEVELOPMENT)
    judged = run_arm(laid, cases, RULES, None).judged
    assert [one for one in judged if (one.case.kind == CLEAN) != (one.stopped_by is None)] == []
    with pytest.raises(PadelScoutError, match="no accepted claim marea/declared_specification/sh"):
        laid.fact("marea/declared_specification/shape")


def test_the_held_out_set_is_big_enough_and_samples_by_kind():
    cases = read_cases(HELD_OUT)
    kinds = Counter(case.kind for case in cases)
    assert kinds[CLEAN] >= 100 and set(kinds) <= {CLEAN, *MUTATIONS} and min(kinds.values()) >= 40
    assert sample(cases, 3) == sample(cases, 3)
    assert Counter(case.kind for case in sample(cases, 3)) == dict.fromkeys(kinds, 3)


def test_intervals_are_wilsons():
    assert Rate(81, 263).interval == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert Rate(0, 20).interval == pytest.approx((0, 0.1611), abs=1e-4)
    assert str(Rate(0, 0)) == "no cases"


@pytest.mark.parametrize(
    ("option", "content", "mend"),
    [
        ("--arms", "[a", "not valid TOML"),
        ("--arms", "[a]\nmodle = 'x'", "a.modle"),
        ("--arms", "[a]\nmodel = 'x'", "address"),
        ("--arms", "[rules]\napi = 'entailment'", "another name"),
        ("--arms", "[local]\napi = 'entailment'", ".[entailment]"),
        ("--cases", "kind,claims,text\nrude,arco/x/y,It is.", "Row 2"),
    ],
)
def test_a_bad_file_is_refused_before_any_work(option, content, mend, cli, tmp_path, monkeypatch):
    monkeypatch.setattr(entailment, "find_spec", lambda name: None)
    file = tmp_path / ("arms.toml" if option == "--arms" else "cases.csv")
    file.write_text(content)
    result = cli("benchmark", option, file)
    assert result.status == 1 and mend in result.err
