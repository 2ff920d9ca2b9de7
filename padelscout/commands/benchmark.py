from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer


class _Role(StrEnum):
    researcher = "researcher"
    proposer = "proposer"
    evaluator = "evaluator"


def benchmark(
    entailment: Annotated[
        bool, typer.Option("--entailment", help="Add the local entailment model as an arm.")
    ] = False,
    arms_file: Annotated[
        Path | None,
        typer.Option("--arms", metavar="FILE", help="TOML: one table of model settings an arm."),
    ] = None,
    cases_file: Annotated[
        Path | None,
        typer.Option("--cases", metavar="FILE", help="Your own sentences, not the held-out set."),
    ] = None,
    per_kind: Annotated[
        int | None,
        typer.Option(
            "--sample", metavar="N", min=1, help="Only N sentences of a kind, or rackets."
        ),
    ] = None,
    alone: Annotated[
        bool, typer.Option("--alone", help="Also score each evaluator without the rules.")
    ] = False,
    details: Annotated[
        Path | None,
        typer.Option("--details", metavar="FILE", help="Write every verdict there, as CSV."),
    ] = None,
    roles: Annotated[
        list[_Role] | None,
        typer.Option("--role", help="What the arms play; may be repeated. Else the evaluator."),
    ] = None,
) -> None:
    """Compare models in a role, and measure the prose gate, on invented pages."""
    from tempfile import TemporaryDirectory

    from padelscout.benchmark import report
    from padelscout.benchmark._claims import comparison
    from padelscout.benchmark.arms import RULES, read_arms, run_arm
    from padelscout.benchmark.cases import HELD_OUT, read_cases, sample
    from padelscout.benchmark.evidence import lay_evidence
    from padelscout.terminal import progress
    from warehouse.errors import PadelScoutError
    from warehouse.workspace import Workspace

    roles = roles or [_Role.evaluator]
    if (entailment or cases_file or alone) and _Role.evaluator not in roles:
        raise PadelScoutError("--entailment, --cases and --alone need --role evaluator too.")
    arms = read_arms(arms_file, entailment=entailment)
    readers = [role for role in comparison.ROLES if role in roles]
    servers = {arm: settings for arm, settings in arms.items() if settings.api != "entailment"}
    if readers and not servers:
        raise PadelScoutError(f"--role {readers[0]} needs --arms FILE, with a model server in it.")
    cases = sample(read_cases(cases_file or HELD_OUT), per_kind)
    results, claims = [], list[list[object]]()
    if details:
        # A path that cannot be written should fail before anything is paid for.
        report.write_details([], details)
    with TemporaryDirectory(prefix="padelscout-benchmark-") as folder:
        with progress("Putting the corpus's pages through the source and claim gates"):
            evidence = lay_evidence(Workspace.create(Path(folder)))
        for role in readers:
            claims += comparison.details(comparison.compare(evidence, role, servers, per_kind))
            if details:
                report.write_details([], details, claims)
        if _Role.evaluator not in roles:
            return
        for arm, settings in {RULES: None, **arms}.items():
            with progress(f"Judging {len(cases)} sentences with the arm {arm}"):
                results.append(run_arm(evidence, cases, arm, settings, alone=alone))
            report.show_arm(results[-1], evidence, alone=alone)
            if details:
                report.write_details(results, details, claims)
    report.show_comparison(results)
