"""The whole product on an invented market, offline, through the production commands."""

from collections.abc import Callable
from pathlib import Path

from padelscout.demo import (
    _editorial,
    _guides,
    _topics,
    answers,
    feeds,
    mornings,
    release,
    research,
    watch,
)
from padelscout.demo.evidence import _gathering
from padelscout.demo.evidence import stages as evidence_stages
from padelscout.demo.stage import Demo
from warehouse.errors import PadelScoutError
from warehouse.workspace import Workspace

# Builds set the demo's time, so every stage goes before, between or after the same two.
STAGES: list[Callable[[Demo], None]] = [
    feeds.connect_shops,
    feeds.draw_pictures,
    feeds.load_history,
    answers.teach_words,
    mornings.first_build,
    answers.merge_duplicate,
    evidence_stages.rank_rackets,
    evidence_stages.register_publishers,
    _gathering.gather_evidence,
    evidence_stages.submit_evidence,
    research.run_roles,
    release.release_cohort,
    _gathering.release_gathered,
    _topics.write_topics,
    _guides.promote_first_angle,
    lambda demo: _editorial.write_samples(demo.workspace),
    mornings.today,
    watch.watch_publishers,
]


def make_demo(folder: Path) -> Workspace:
    if folder.exists() and any(folder.iterdir()):
        raise PadelScoutError(
            f"{folder} is not empty, and sample data must not mix with yours. "
            "Name a new folder, or delete this one."
        )
    demo = Demo(Workspace.create(folder))
    for stage in STAGES:
        stage(demo)
    return demo.workspace
