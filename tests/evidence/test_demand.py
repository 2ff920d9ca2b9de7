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
        ("page,views\n/rackets/nova/,1,204\n", "Row 2 of views.csv has more cells"),
        ("page,views\n/rackets/nova/,1.20\n", "Write a whole number"),
        ("Page referrer,Views\nhttps://site.example/rackets/nova/,4\n", "no column for page"),
        ("Slóð,Flettingar,Notendur\n/rackets/nova/,4,2\n", 'head the column of views "views"'),
        ("date,page,views\n03/04/2026,/a/,1\n03/05/2026,/a/,1\n", "the day or the month first"),
        ("date,page,views\n2026-03-04,/a/,1\nsoon,/a/,1\n", "'soon' is no date"),
    ],
)
def test_a_bad_file_says_why_and_loads_nothing(load, workspace, text, message):
    result = load(text)
    assert (result.status, select(workspace, "from raw.demand_files")) == (1, [])
    assert message in result.err


def loaded(workspace):
    [file] = select(workspace, "from raw.demand_files")
    views = {row["page"]: row["views"] for row in select(workspace, "from raw.page_views")}
    return views, f"{file['dated_at']:%Y-%m-%d}"


def load_zip(cli, workspace, members):
    with zipfile.ZipFile(file := workspace.root / "export.zip", "w") as archive:
        for name, text in members.items():
            archive.writestr(name, text)
    return cli("eligibility", "demand", file, workspace=workspace)


@pytest.mark.parametrize(
    ("dates", "header", "count"),
    [
        ("Startdatum: 20260404\n# Enddatum: 20260501", "Seitenpfad,Nutzer,Aufrufe", "2.310"),
        ("Date de fin\u00a0: 20260501", "Chemin de la page,Utilisateurs,Vues", "2\u202f310"),
        ("Data di fine: 20260501", "Percorso pagina,Utenti,Visualizzazioni", "2310"),
        ("Data de término: 20260501", "Caminho da página,Usuários,Visualizações", "2.310"),
        ("20260404-20260501", "Paginapad en schermklasse,Gebruikers,Weergaven", "2'310"),
        ("Slutdatum: 20260501", "Sökväg till sida,Användare,Visningar", "2\u00a0310"),
        ("Data zakończenia: 20260501", "Ścieżka strony,Użytkownicy,Wyświetlenia", "2 310"),
        ("終了日: 20260501", "ページパス,ユーザー,表示回数", '"2,310"'),
    ],
)
def test_ga4_in_other_languages(load, workspace, dates, header, count):
    load(f"# ----\n# {dates}\n{header}\n/a/,9,{count}\n")
    assert loaded(workspace) == ({"/a/": 2310}, "2026-05-01")


@pytest.mark.parametrize(
    ("member", "header"),
    [
        ("Páginas.csv", "Páginas principais,Cliques,Impressões,CTR,Posição"),
        ("Pagina's.csv", "Toppagina's,Aantal klikken,Vertoningen,CTR,Positie"),
        ("Strony.csv", "Najpopularniejsze strony,Kliknięcia,Wyświetlenia,CTR,Pozycja"),
        ("Síður.csv", "Efstu síður,Smellir,Birtingar,CTR,Staða"),
        ("Puslapiai.csv", "Puslapiai,Paspaudimai,Visningar,CTR,Pozicija"),
    ],
)
def test_search_console_in_other_languages(cli, workspace, member, header):
    pages = f'{header}\nhttps://s.example/a/,31,900,"3,4%","2,1"\n'
    others = {"1.csv": f"{header}\nnova 18/20,5,90,5%,1\n", "2.csv": "", "3.csv": "a,b\nc,d\n"}
    load_zip(cli, workspace, {**others, member: pages})
    assert loaded(workspace)[0] == {"https://s.example/a/": 31}


def _ga4(end, count):
    return f"# \n# Start date: 20260101\n# End date: {end}\nPage path,Views\n/a/,{count}\n\n"


_RATES = "Impressions 1,Impressions 2,CTR 1,CTR 2,Position 1,Position 2"
COMPARISONS = {
    "the later table first": _ga4(20260501, 31) + _ga4(20260401, 700),
    "the later table last": _ga4(20260401, 700) + _ga4(20260501, 31),
    "a segment": _ga4(20260501, 31) + _ga4(20260501, 20),
    "another report below": _ga4(20260501, 31) + "# End date: 20260501\nPage,Users\n/a/,700\n",
    "an undated report below": _ga4(20260501, 31) + "# Sources\nSource,Users\nbing / cpc,9\n",
    "a row for each period": (
        "Page path,Date range,Views\n/a/,% change,-95.6%\n"
        '/a/,"Mar 1 - Mar 31, 2026",700\n/a/,"Apr 1 - Apr 30, 2026",31\n'
    ),
    "numbered periods": "pagePath,dateRange,views\n/a/,date_range_0,31\n/a/,date_range_1,700\n",
    "months": "Year month,Page path,Views\n202603,/a/,700\n202604,/a/,31\n",
    "a column for each period": (
        "Top pages,Last 28 days Clicks,Previous 28 days Clicks\n/a/,31,700\n"
    ),
    "dated columns": "Seiten,01.03.26 - 31.03.26 Klicks,01.04.26 - 30.04.26 Klicks\n/a/,700,31\n",
    "an unknown language": f"Síður,Smellir 1,Smellir 2,{_RATES}\n/a/,31,700,1,1,1%,1%,1,1\n",
}


@pytest.mark.parametrize("export", COMPARISONS)
def test_of_a_comparison_only_the_latest_period_counts(load, workspace, export):
    load(COMPARISONS[export])
    assert loaded(workspace)[0] == {"/a/": 31}


def test_of_a_full_export_by_day_the_last_four_weeks_count(cli, workspace):
    days = {"2025-02-01": 900, "2026-04-03": 70, "2026-04-04": 30, "2026-05-01": 1}
    pages = "date,hostname,page,visitors,pageviews\n" + "".join(
        f"{day},s.example,/a/,1,{views}\n" for day, views in days.items()
    )
    members = {f"imported_{kind}pages_20250201_20260501.csv": pages for kind in ("", "exit_")}
    assert "all but its last 28 days" in load_zip(cli, workspace, members).out
    assert loaded(workspace) == ({"/a/": 31}, "2026-05-01")


def test_a_month_by_day_counts_whole(load, workspace):
    load("Seitenpfad;Datum;Aufrufe\n/a/;20260301;30\n/a/;20260331;1\n")
    assert loaded(workspace) == ({"/a/": 31}, "2026-03-31")


def test_two_reports_of_pages_in_a_zip_are_not_chosen_between(cli, workspace):
    result = load_zip(cli, workspace, {"may.csv": SEARCH_CONSOLE, "june.csv": SEARCH_CONSOLE})
    assert "several reports of pages: 'may.csv', 'june.csv'" in result.err
