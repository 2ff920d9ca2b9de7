"""The benchmark's tables."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from padelscout.benchmark import scores
from padelscout.benchmark.arms import RULES, Judged, Result
from padelscout.benchmark.cases import CLEAN, MUTATIONS
from padelscout.benchmark.evidence import Evidence
from padelscout.benchmark.scores import of_kinds, stopped
from padelscout.terminal import say, show_rows, warn
from warehouse.spreadsheet import write_csv

_GROUPS = {
    **{kind: (kind,) for kind in MUTATIONS},
    "all mutations": MUTATIONS,
    "clean (false alarms)": (CLEAN,),
}


def show_arm(result: Result, evidence: Evidence, *, alone: bool) -> None:
    say(f"\nArm: {result.arm}", style="bold")
    shows_alone = alone and result.arm != RULES
    lines = []
    for name, kinds in _GROUPS.items():
        judged = of_kinds(result.judged, *kinds)
        own = [scores.stopped_alone(judged)] if shows_alone else []
        lines.append([name, stopped(judged), *own, _stoppers(judged)])
    own_heading = ["by the evaluator alone"] if shows_alone else []
    show_rows(["kind", "stopped (95% interval)", *own_heading, "stopped first by"], lines)
    say()
    lines = []
    for stratum, rackets in evidence.strata.items():
        judged = [one for one in result.judged if one.case.racket in rackets]
        lines.append([stratum, *(stopped(of_kinds(judged, *k)) for k in (MUTATIONS, [CLEAN]))])
    show_rows(["evidence", "mutations caught", "false alarms"], lines)
    if result.failures:
        warn(f"Batches that failed, and count as stopped by silence: {len(result.failures)}.")
        warn(result.failures[0])


def show_comparison(results: Sequence[Result]) -> None:
    say("\nAll arms", style="bold")
    show_rows(
        ["arm", "caught", "false alarms", "holds", "seconds", "calls", "tokens", "cost"],
        [
            [
                result.arm,
                stopped(of_kinds(result.judged, *MUTATIONS)),
                stopped(of_kinds(result.judged, CLEAN)),
                "yes" if scores.holds(result) else "no",
                round(result.seconds, 1),
                result.spent.calls,
                result.spent.input_tokens + result.spent.output_tokens,
                "unknown" if result.spent.cost is None else f"{result.spent.cost:.4f}",
            ]
            for result in results
        ],
    )
    say(
        f"\nAn arm holds if it catches {scores.MIN_CAUGHT:.0%} of the mutations and "
        f"{scores.MIN_CAUGHT_OF_A_KIND:.0%} of each kind, with at most "
        f"{scores.MAX_FALSE_ALARMS:.0%} false alarms."
    )
    best = scores.cheapest(results)
    say(f"The cheapest arm that holds: {best.arm if best else 'none'}.")
    if best and best.arm == RULES and len(results) > 1:
        best = scores.cheapest([result for result in results if result.arm != RULES])
        say(f"Research needs an evaluator. The cheapest such arm: {best.arm if best else 'none'}.")


def write_details(
    results: Sequence[Result], path: Path, claims: Sequence[list[object]] = ()
) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        write_csv(
            file,
            ["arm", "kind", "claims", "text", "stopped_by", "reason", "evaluator_supports"],
            [
                [
                    result.arm,
                    one.case.kind,
                    " ".join(one.case.claims),
                    one.case.text,
                    one.stopped_by,
                    one.reason,
                    one.is_supported,
                ]
                for result in results
                for one in result.judged
            ]
            + list(claims),
        )


def _stoppers(judged: Sequence[Judged]) -> str:
    """The commonest rules, and then what stopped the rest. --details has every one."""
    rules = Counter(one.stopped_by for one in judged if one.stopped_by)
    later = [(name, rules.pop(name, 0)) for name in ("evaluator", "silence")]
    commonest = rules.most_common(2)
    others = ("other rules", rules.total() - sum(count for _, count in commonest))
    return ", ".join(f"{name} {count}" for name, count in [*commonest, others, *later] if count)
