from pathlib import Path
from typing import Annotated

import typer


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
        typer.Option("--sample", metavar="N", min=1, help="Judge only N sentences of each kind."),
    ] = None,
    alone: Annotated[
        bool, typer.Option("--alone", help="Also score each evaluator without the rules.")
    ] = False,
    details: Annotated[
        Path | None,
        typer.Option("--details", metavar="FILE", help="Write every verdict there, as CSV."),
    ] = None,
) -> None:
    """Measure how well the prose gate and evaluators catch faults put in on purpose."""
    from tempfile import TemporaryDirectory

    from padelscout.benchmark import report
    from padelscout.benchmark.arms import RULES, read_arms, run_arm
    from padelscout.benchmark.cases import HELD_OUT, read_cases, sample
    from padelscout.benchmark.evidence import lay_evidence
    from padelscout.terminal import progress
    from warehouse.workspace import Workspace

    arms = read_arms(arms_file, entailment=entailment)
    cases = sample(read_cases(cases_file or HELD_OUT), per_kind)
    results = []
    if details:
        # A path that cannot be written should fail before anything is paid for.
        report.write_details([], details)
    with TemporaryDirectory(prefix="padelscout-benchmark-") as folder:
        with progress("Putting the corpus's pages through the source and claim gates"):
            evidence = lay_evidence(Workspace.create(Path(folder)))
        for arm, settings in {RULES: None, **arms}.items():
            with progress(f"Judging {len(cases)} sentences with the arm {arm}"):
                results.append(run_arm(evidence, cases, arm, settings, alone=alone))
            report.show_arm(results[-1], evidence, alone=alone)
            if details:
                report.write_details(results, details)
    report.show_comparison(results)
