"""The operator picks a cohort, and the four roles research it through a scripted server."""

from typing import Any

from desk.evidence.choices import pick_cohort
from padelscout import research_report
from padelscout.demo.evidence import invented_web
from padelscout.demo.market.rackets import racket
from padelscout.demo.script import play_role
from padelscout.demo.stage import Demo
from padelscout.terminal import say
from research.llm.scripted import Answer, Asked, CutOff, ScriptedServer
from research.worker import work

REPAIRED = racket("Altavo Meridian 03")
CONFLICTING = racket("Lumera Aurora Control")
QUARANTINED = racket("Okari Tanto Pro")
THIN = racket("Zefira Cierzo Pro")
CUT_OFF = racket("Brontia Tormenta Pro")
COHORT = [REPAIRED, CONFLICTING, QUARANTINED, THIN, CUT_OFF]


def run_roles(demo: Demo) -> None:
    say("\n`padelscout research`, against a scripted server:", style="bold")
    say("Its replies and prices come from a script. They exercise the gates, and measure no model.")
    workspace, racket_ids = demo.workspace, [demo.racket_id(each) for each in COHORT]
    with workspace.write() as connection:
        pick_cohort(connection, racket_ids, source="demo")
    settings = workspace.settings_file.read_bytes()
    with ScriptedServer(_script) as server:
        demo.add_settings(f"{server.toml}search_price = 0.01\n[research]\npages_per_pass = 6")
        try:
            work(
                workspace,
                racket_ids,
                fetcher=invented_web().fetcher(),
                on_start=research_report.show_start,
                on_finish=research_report.show_finish,
            )
        finally:
            # The server's port will soon be some other program's.
            workspace.settings_file.write_bytes(settings)


def _script(asked: Asked) -> Answer:
    name, answer = asked.data.get("racket"), play_role(asked)
    if (name, asked.step) == (CUT_OFF.full_name, "researcher.1"):
        return CutOff()
    if (name, asked.step) == (REPAIRED.full_name, "projector"):
        _embellish(answer, "I found it wonderful at the net.")
    if name == QUARANTINED.full_name and asked.role == "projector":
        _embellish(answer, "Its Kevlar frame cuts vibration by 40%.")
    return answer


def _embellish(answer: Any, text: str) -> None:
    sentences = answer.get("blocks", [answer])[0]["sentences"]
    sentences.append({"claim_ids": sentences[0]["claim_ids"], "text": text})
