"""The benchmark's researchers and proposers, scripted: this tests sums, and measures nothing."""

import csv
import re
import tomllib

import pytest

from padelscout.benchmark import evidence
from padelscout.benchmark.cases import CORPUS
from research.llm.scripted import Refusal, ScriptedServer

RACKETS = tomllib.loads((CORPUS / "evidence.toml").read_text(encoding="utf-8"))["rackets"]
STATED = {
    line[0]: dict(zip(("claim_type", "attribute", "value"), line[1:], strict=True))
    for racket in RACKETS.values()
    for lines in racket["pages"].values()
    for line in lines
}


def play(asked):
    """`careful` reads every line. `sloppy` rewords its quotes, and finds only hybrid shapes."""
    arm = asked.body["model"]
    if arm == "mute":
        return Refusal()
    if asked.role == "researcher":
        end = " Truly." if arm == "sloppy" else ""
        flags = {"is_reprint": False, "is_second_hand": False}
        sources = [
            flags | {"url": page["url"], "quotes": [q + end for q in STATED if q in page["text"]]}
            for page in asked.data["pages"]
        ]
        return {"sources": sources, "unsure": [], "missing": []}
    claims = [
        STATED[source["quote"]] | {"source_id": source["source_id"], "confidence": "high"}
        for source in asked.data["sources"]
    ]
    if arm == "sloppy":
        claims = [claim | {"value": "hybrid"} for claim in claims if claim["attribute"] == "shape"]
    return {"claims": claims}


def table(out, role):
    header, *lines = out.partition(f"Arms as the {role}\n")[2].partition("\n\n")[0].splitlines()
    names = re.split(r"\s{2,}", header.strip())
    return {line.split()[0]: dict(zip(names, line.split(), strict=False)) for line in lines}


@pytest.mark.slow
def test_arms_are_compared_by_claims_accepted_and_cost(laid, cli, tmp_path, monkeypatch):
    monkeypatch.setattr(evidence, "lay_evidence", lambda workspace: laid)
    arms, details = tmp_path / "arms.toml", tmp_path / "details.csv"
    with ScriptedServer(play) as server:
        arms.write_text(
            "".join(
                f'[{arm}]\nmodel = "{arm}"\naddress = "{server.address}"\n'
                f"input_price = {price}\noutput_price = {price}\n"
                for arm, price in (("careful", 9), ("sloppy", 1), ("mute", 0))
            )
        )
        roles = ("--role", "researcher", "--role", "proposer")
        result = cli("benchmark", "--arms", arms, *roles, "--sample", 2, "--details", details)
    assert result.status == 0
    assert (server.count("researcher"), server.count("proposer"), server.count()) == (6, 6, 12)
    for role in ("researcher", "proposer"):
        found = table(result.out, role)
        assert int(found["careful"]["accepted"]) == int(found["key"]["accepted"]) > 5
        assert (found["mute"]["accepted"], found["mute"]["failed"]) == ("0", "2")
        assert f"The cheapest {role} that holds: careful." in result.out
    reworded, misread = (table(result.out, role)["sloppy"] for role in ("researcher", "proposer"))
    assert (reworded["accepted"], int(reworded["quotes refused"]) > 5) == ("0", True)
    assert (int(misread["wrong proposed"]) >= 2, misread["wrong accepted"]) == (True, "0")
    with details.open(encoding="utf-8-sig") as file:
        hybrids = [row for row in csv.DictReader(file) if row["claims"].endswith("shape/hybrid")]
    assert {(row["arm"], row["kind"]) for row in hybrids} == {("proposer/sloppy", "wrong_claim")}


@pytest.mark.parametrize(
    ("words", "said"), [([], "needs --arms"), (["--alone"], "need --role evaluator")]
)
def test_a_role_with_nothing_to_compare_is_refused_at_once(cli, words, said):
    result = cli("benchmark", "--role", "proposer", *words)
    assert (result.status, said in result.err) == (1, True)
