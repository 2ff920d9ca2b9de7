import shutil

import pytest

from padelscout.cli import main
from tests.small_shop import add_settings
from warehouse._refresh import refresh
from warehouse.workspace import Workspace

_LINK = 'link = "https://track.example/c?to={url}&ref={racket}"'
_LONG = "Longara Carbon Attack Signature Supreme Master"
# Each feed's settings, and each of its rackets' price, shipping and stock.
_FEEDS = {
    "norte": (
        f'name = "Pádel Norte"\ngroup = "norte"\n{_LINK}',
        {
            "Alba 2026": "200,0,yes",
            "Brisa 2026": "150,6,yes",
            "Cima 2026": "120,0,no",
            "Duna 2026": "170,0,yes",
            "Oldara 2026": "140,0,yes",
            "Twinara 2026": "201,0,yes",
            f"{_LONG} Gold 2026": "300,0,yes",
            f"{_LONG} Silver 2026": "300,0,yes",
            "Solara Carbon Attack Signature Supreme Master 2026": "300,0,yes",
            "Fiftara Carbon Attack Signature Master": "300,0,yes",
            "Fiftara Carbon Attack Signature Master Gold 2026": "300,0,yes",
        },
    ),
    "norte_outlet": ('name = "Norte Outlet"\ngroup = "norte"', {"Eco 2026": "90,0,yes"}),
    "sur": (
        'name = "Racket House"',
        {"Alba 2026": "210,0,yes", "Brisa 2026": "140,2,yes", "Cima 2026": "125,0,yes"},
    ),
    "este": (f'name = "Racket House"\n{_LINK}', {"Brisa 2026": "152,0,yes"}),
}
_DECISIONS = """verdict,retailer,sku,other_retailer,other_sku,racket_name
same,norte,Twinara 2026,norte,Alba 2026,
rename,norte,Oldara 2026,,,Newara
"""
_VIEWS = {"alba": 500, "brisa": 300, "cima": 80, "duna": 40}


@pytest.fixture(scope="session")
def market(made_once, new_workspace):
    """Four feeds, published, and then built again after a merge and a new name."""

    def make(folder):
        workspace = new_workspace(folder)

        def run(*arguments):
            assert main([*map(str, arguments), "--workspace", str(folder)]) == 0

        def write(name, *lines):
            (folder / name).write_text("\n".join(lines) + "\n", encoding="utf-8")
            return folder / name

        for key, (settings, offers) in _FEEDS.items():
            common = f'location = "{key}.csv"\nmay_create = true\nmin_valid_items = 1'
            add_settings(workspace, f"[feeds.{key}]\n{common}\n{settings}")
            lines = [
                f"{name},Pala Sampla {name},Sampla,{terms},https://{key}.example/{number}"
                for number, (name, terms) in enumerate(offers.items())
            ]
            write(f"{key}.csv", "sku,title,brand,price,shipping,availability,url", *lines)
        run("ingest")
        refresh(workspace)
        run("publish")
        run("decisions", "import", write("decisions.csv", _DECISIONS))
        refresh(workspace)
        views = [f"/rackets/sampla-{name}-2026/,{count}" for name, count in _VIEWS.items()]
        run("eligibility", "demand", write("views.csv", "page,views", *views))

    return Workspace(made_once("earnings market", make))


@pytest.fixture
def site(market, tmp_path):
    ignored = shutil.ignore_patterns("compiled", "run", "public")
    return Workspace(shutil.copytree(market.root, tmp_path / "site", ignore=ignored))


@pytest.fixture
def bring(cli, tmp_path):
    """bring(workspace, text, *options) imports a file that holds the text."""

    def run(workspace, text, *options, encoding="utf-8"):
        (file := tmp_path / "sales.csv").write_bytes(text.encode(encoding))
        return cli("earnings", "import", file, *options, workspace=workspace)

    return run
