import zipfile
from datetime import datetime

import pytest

from tests.small_shop import select

SEARCH_CONSOLE = (
    "Top pages,Clicks,Impressions,CTR,Position\n"
    "https://site.example/rackets/nova/,1204,9000,13%,2.1\nhttps://site.example/,7,90,8%,4\n"
)
EXPORTS = {
    "search console": SEARCH_CONSOLE,
    "search console in Spanish": "Páginas principales;Clics\n/rackets/nova/;1.204\n/;7\n",
    "plausible": "name,visitors,pageviews,bounce_rate\n/rackets/nova/,900,1204,40\n/,5,7,10\n",
    "plausible by day": (
        "date,hostname,page,visits,visitors,pageviews\n2026-05-01,a,/rackets/nova/,1,1,1200\n"
        "2026-05-02,a,/rackets/nova/,1,1,4\n2026-05-02,a,/,1,1,7\n"
    ),
    "ga4": (
        "# ----\n# Pages and screens\n# Start date: 20260401\n# End date: 20260501\n# ----\n\n"
        'Page path and screen class,Views,Active users\n,1211,800\n/rackets/nova/,"1,204",700\n'
        "/,7,5\n(not set),3,1\n"
    ),
}


@pytest.fixture
def load(cli, workspace, tmp_path):
    def load(text, *options):
        file = tmp_path / "views.csv"
        file.write_text(text, encoding="utf-8")
        return cli("eligibility", "demand", file, *options, workspace=workspace)

    return load


@pytest.mark.parametrize("export", EXPORTS)
def test_each_export_is_read(load, workspace, export):
    assert "Loaded 1,211 views of 2 pages" in load(EXPORTS[export]).out
    [file] = select(workspace, "from raw.demand_files")
    assert (file["dated_at"] == datetime(2026, 5, 1)) == (export == "ga4")


def test_the_pages_report_is_found_in_a_zip(cli, workspace, tmp_path):
    with zipfile.ZipFile(tmp_path / "export.zip", "w") as archive:
        archive.writestr("Queries.csv", "Top queries,Clicks\nnova,5\n")
        archive.writestr("Pages.csv", SEARCH_CONSOLE)
    assert "1,211" in cli("eligibility", "demand", tmp_path / "export.zip", workspace=workspace).out


def test_an_old_export_cannot_pass_for_a_fresh_one(load, workspace):
    load(SEARCH_CONSOLE, "--at", "2026-01-01")
    assert "Loaded before: 1,211 views of 2 pages, dated 2026-01-01" in load(SEARCH_CONSOLE).out
    assert "A later file" in load(EXPORTS["plausible"], "--at", "2025-01-01").out


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("page,views\n/rackets/nova/,1.2K\n", "Row 2 of views.csv has '1.2K'"),
        ("page,views\n/rackets/nova/,-4\n", "Write a whole number"),
        ("page,views\nThe Nova,4\n", "names no page by its path"),
        ("Top queries,Clicks\nnova,5\n", "no column for page"),
        ("", "empty"),
    ],
)
def test_a_bad_file_says_why_and_loads_nothing(load, workspace, text, message):
    result = load(text)
    assert (result.status, select(workspace, "from raw.demand_files")) == (1, [])
    assert message in result.err
