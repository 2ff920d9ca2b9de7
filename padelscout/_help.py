"""`padelscout --help`, with the commands under the jobs that they serve."""

from typing import Any

from typer.core import TyperGroup

_JOBS = {
    "Start": ("init", "demo", "preview"),
    "Every day": ("daily", "status", "watch"),
    "Feeds and builds": ("ingest", "runs", "void", "build"),
    "The catalogue": ("desk", "explain", "decisions", "facts"),
    "The site": ("publish", "serve", "words", "redirects", "earnings"),
    "Research": (
        *("eligibility", "evidence", "research", "research topics"),
        *("activate", "promote", "benchmark"),
    ),
    "Questions and models of your own": ("sql", "analysis", "notebook", "dbt"),
    "Backups": ("backup", "restore"),
}


class GroupedByJob(TyperGroup):
    """Typer's own panels need Rich, which takes longer to import than the rest of `--help`."""

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        width = max(map(len, self.commands))
        for job, names in _JOBS.items():
            with formatter.section(job):
                formatter.write_dl(
                    (name.ljust(width), self.commands[name].get_short_help_str(limit=200))
                    for name in names
                    if name in self.commands
                )
