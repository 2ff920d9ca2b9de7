"""Search Console's queries, as people bring them."""

import zipfile

import pytest
import xlsxwriter

from tests.small_shop import select

PLAIN = (
    "Top queries,Clicks,Impressions,CTR,Position\n"
    'pala lágrima,12,"1,204",1%,8.4\n#1 racket,0,7,0%,31\n'
)
LOADED = [("#1 racket", 0, 7, 31), ("pala lágrima", 12, 1204, 8.4)]
EXPORTS = {
    "plain": PLAIN.encode(),
    "utf-16 with tabs": PLAIN.replace('"1,204"', "1204").replace(",", "\t").encode("utf-16"),
    "Spanish, saved by Excel": (
        "Consultas principales;Clics;Impresiones;CTR;Posición\r\n"
        "pala lágrima;12;1.204;1 %;8,4\r\n#1 racket;0;7;0 %;31\r\n;;;;\r\nTotal;12;1.211;;\r\n"
    ).encode("cp1252"),
    "a language that no rule knows": (
        "Truy vấn,Lượt nhấp,Lượt hiển thị,CTR,Vị trí\n"
        "pala lágrima,12,1204,1%,8.4\n#1 racket,0,7,0%,31\n"
    ).encode("utf-8-sig"),
    "a comparison, with the earlier period first": (
        "Top queries,"
        + ",".join(
            f"{period} {name}"
            for name in ("Clicks", "Impressions", "CTR", "Position")
            for period in ("2026-04-01 - 2026-04-30", "2026-05-01 - 2026-05-31")
        )
        + "\npala lágrima,3,12,90,1204,3%,1%,20,8.4\n#1 racket,0,0,0,7,0%,0%,0,31"
        + "\ngone,1,0,9,0,11%,0%,4,0\n"
    ).encode(),
    "a row for each page": (
        "page,query,clicks,impressions,ctr,position\n/a/,pala lágrima,10,602,0.01,6.4\n"
        "/b/,Pala  Lágrima,2,602,0.01,10.4\n/a/,#1 racket,0,7,0,31\n"
    ).encode(),
}
OTHER_REPORTS = {
    "Pages.csv": "Top pages,Clicks,Impressions,CTR,Position\nhttps://a.example/,7,90,8%,4\n",
    "Countries.csv": "Country,Clicks,Impressions,CTR,Position\nSpain,7,90,8%,4\n",
    "Dates.csv": "Date,Clicks,Impressions,CTR,Position\n2026-05-01,7,90,8%,4\n",
    "Filters.csv": "Filter,Value\nSearch type,Web\n",
    "Search appearance.csv": "Search Appearance,Clicks,Impressions,CTR,Position\n",
}


def loaded(workspace):
    found = select(workspace, "select * exclude (file_id) from raw.search_queries order by query")
    return [tuple(row.values()) for row in found]


def zipped(folder, queries):
    with zipfile.ZipFile(folder / "export.zip", "w") as archive:
        for name, content in (OTHER_REPORTS | {"Report.csv": queries}).items():
            archive.writestr(name, content)
    return folder / "export.zip"


@pytest.mark.parametrize("export", EXPORTS)
@pytest.mark.parametrize("is_zipped", [False, True])
def test_each_export_is_read(cli, workspace, tmp_path, export, is_zipped):
    (file := tmp_path / "Queries.csv").write_bytes(EXPORTS[export])
    file = zipped(tmp_path, EXPORTS[export]) if is_zipped else file
    result = cli("research", "topics", file, workspace=workspace)

    assert "Loaded 2 queries with 1,211 impressions" in result.out
    assert loaded(workspace) == LOADED
    assert "Run `padelscout build`" in result.err


def test_a_workbook_is_read(cli, workspace, tmp_path):
    header = ["Clics", "Impresiones", "CTR", "Posición"]
    sheets = {
        "Países": [["País", *header], ["España", 7, 90, 0.08, 4]],
        "Consultas": [["Consultas principales", *header]]
        + [[query, clicks, seen, 0.01, place] for query, clicks, seen, place in LOADED],
    }
    with xlsxwriter.Workbook(tmp_path / "export.xlsx") as workbook:
        for name, rows in sheets.items():
            sheet = workbook.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    cli("research", "topics", "--queries", tmp_path / "export.xlsx", workspace=workspace)
    assert loaded(workspace) == LOADED


def test_a_zip_given_for_demand_lands_its_queries_once(cli, workspace, tmp_path):
    file = zipped(tmp_path, PLAIN)
    first = cli("eligibility", "demand", file, workspace=workspace)
    again = cli("research", "topics", file, workspace=workspace)

    assert "Loaded 7 views of 1 pages" in first.out
    assert "Loaded 2 queries" in first.out
    assert "Nothing changed" in again.out
    assert loaded(workspace) == LOADED


def test_bad_queries_do_not_stop_the_demand(cli, workspace, tmp_path):
    file = zipped(tmp_path, PLAIN.replace("8.4", "high"))
    result = cli("eligibility", "demand", file, workspace=workspace)
    assert (result.status, loaded(workspace)) == (0, [])
    assert "No queries were loaded. Row 2 of Report.csv" in result.err


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (OTHER_REPORTS["Pages.csv"], "has no column for queries"),
        (OTHER_REPORTS["Countries.csv"], "has no column for queries"),
        (PLAIN.splitlines()[0], "lists no query"),
        (PLAIN.replace(",12,", ",many,"), "for its clicks. Write a whole number"),
        (PLAIN + "round, soft,1,20,5%,3\n", "Row 4 of Queries.csv has more cells"),
        ("", "is empty"),
    ],
)
def test_a_bad_file_is_named_and_lands_nothing(cli, workspace, tmp_path, text, message):
    (tmp_path / "Queries.csv").write_text(text, encoding="utf-8")
    result = cli("research", "topics", tmp_path / "Queries.csv", workspace=workspace)
    assert (result.status, loaded(workspace)) == (1, [])
    assert message in result.err


def test_the_command_stands_beside_research(cli, workspace):
    assert "research topics" in " ".join(cli("research", "--help").out.split())
    assert "--queries" in cli("research", "topics", "--help").out
    assert "--queries" in cli("research", "--limit", 1, "topics", "--help").out
    assert "--retry" in cli("research", "hot topics", "--help").out
