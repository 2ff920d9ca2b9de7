"""Each step of docs/walk.md shows on the demo what the page says that it shows."""

import json
import re
import shlex
from pathlib import Path

import pytest

pytestmark = pytest.mark.slow

WALK = (Path(__file__).parent.parent / "docs/walk.md").read_text(encoding="utf-8")
# A query runs over several lines, so each block is one command.
COMMANDS = [shlex.split(block)[1:] for block in re.findall(r"```bash\n(.*?)```", WALK, re.S)]

# For each query in turn, part of a row that its step speaks of.
PROMISED = [
    {"status": "failed", "runs": 3},
    {"in_stock": True},
    {"kind": "racket", "brand": "Altavo", "name": "Meridian 03", "part_number": "ALT48107"},
    {"retailer": "tres_paredes", "is_counted": False, "reason": "unconfirmed"},
    {"shop": "Pared y Red", "state": "buyable"},
    {"status": "read", "language": "es"},
    {"attribute": "power", "value": "high", "is_negated": False},
    {"publisher": "Pista Central", "role": "tester", "rung": "heading", "verdict": "accepted"},
    {"attribute": "power", "value": "high", "verdict": "accepted", "band": "medium"},
    {"section": "strengths"},
    {"verdict": "passed"},
    {"lapse": None},
]


def test_the_walk_leads_to_a_price_and_a_sentence_on_the_page(cli, demo):
    results = [
        json.loads(cli(*words, "--format", "json", workspace=demo).out)
        for words in COMMANDS
        if words[0] == "sql"
    ]

    found = []
    for rows, promised in zip(results, PROMISED, strict=True):
        matching = [row for row in rows if promised.items() <= row.items()]
        assert matching, (promised, rows)
        found += matching[:1]

    [offer] = [row for row in found if "shop" in row]
    *_, sentence, release = found
    page = (demo.root / "public/site" / offer["path"] / "index.html").read_text("utf-8")
    assert release["path"] == offer["path"]
    assert f"€{float(offer['price']):.2f}" in page
    assert sentence["text"] in page

    [explain] = [words for words in COMMANDS if words[0] != "sql"]
    assert "by the rung `part_number`" in cli(*explain, workspace=demo).out
