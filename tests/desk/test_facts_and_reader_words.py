"""What the operator states of a racket, and the words that they teach the reader."""

import csv
import io
import shutil

import pytest

from padelscout.cli import main
from padelscout.demo.market.cases import CASES
from padelscout.demo.stage import racket_id
from tests.serve_desk import serve_desk
from tests.small_shop import select
from tests.storefront.reading import read, text
from warehouse._refresh import refresh
from warehouse.workspace import Workspace

pytestmark = pytest.mark.slow

BARE, DISPUTED, NO_PHOTO = (CASES[n] for n in ("no_specifications", "shops_disagree", "no_photo"))
UNWORDED = CASES["one_shop"]
PHOTO = "https://altavo.example/vereda.jpg"
_FACTS = f"""racket;attribute;value
{BARE.full_name};Shape;Lágrima
{BARE.full_name};weight;360 - 370 g
{NO_PHOTO.full_name};photo;{PHOTO}
"""


@pytest.fixture(scope="module")
def stated(demo, made_once):
    """The sample after one import, two answers at the desk, and two new feeds."""

    def make(folder):
        workspace = Workspace(shutil.copytree(demo.root, folder))
        where = ["--workspace", str(folder)]
        (folder / "facts.csv").write_text(_FACTS, encoding="utf-8")
        assert main(["facts", "import", str(folder / "facts.csv"), *where]) == 0
        for key, is_trusted, row in [
            ("trusted", "true", "Marco de Vitrex."),
            ("doubted", "false", "Superficie rugosa."),
        ]:
            (folder / f"{key}.csv").write_text(
                f"sku,title,gtin,price,description\n1,{UNWORDED.full_name},{UNWORDED.barcode},70,{row}"
            )
            with workspace.settings_file.open("a", encoding="utf-8") as file:
                file.write(f'\n[feeds.{key}]\nlocation = "{key}.csv"\n')
                file.write(f"trust_specifications = {is_trusted}\n")
        assert main(["ingest", "trusted", "doubted", *where]) == 0
        with serve_desk(workspace) as desk:
            desk.submit(f"/rackets/{racket_id(workspace, DISPUTED)}/facts", shape="round")
            desk.submit("/words/reader", phrase="Vitrex", means="material  fibreglass")
        refresh(workspace)
        assert main(["publish", *where]) == 0

    return Workspace(made_once("stated", make))


def specifications(workspace, racket):
    query = "select attribute, value from catalogue.specifications where racket_id = ?"
    found = select(workspace, query, racket_id(workspace, racket))
    return {row["attribute"]: row["value"] for row in found}


def test_the_page_says_that_it_is_the_operators_word(stated):
    assert specifications(stated, BARE) == {"shape": "teardrop", "weight": "360-370"}
    shape = text(read(stated, f"rackets/{DISPUTED.slug}/"), ".specifications div:first-child")
    assert "Round" in shape and "editor" in shape and "Teardrop" not in shape
    page = read(stated, f"rackets/{NO_PHOTO.slug}/")
    assert page.css_first(".hero .photo img").attributes["src"] == PHOTO
    assert "editor" in text(page, ".hero .photo")


def test_a_taught_word_is_read_in_a_trusted_feed_and_an_untrusted_one_says_nothing(stated):
    found = specifications(stated, UNWORDED)
    assert (found["frame"], found.get("surface")) == ("fibreglass", None)


def test_a_word_is_previewed_and_not_saved(stated):
    with serve_desk(stated) as desk:
        shown = desk.get("/words/reader", params={"phrase": "fibra de vidrio", "means": "mask  "})
    assert "face: fibreglass" in shown.text and "Nothing is saved yet" in shown.text
    assert len(select(stated, "from operator.reader_words")) == 1


def test_an_export_imports_as_nothing_new(stated, cli, tmp_path):
    exported = cli("facts", "export", workspace=stated).out
    assert len(list(csv.DictReader(io.StringIO(exported)))) == 4
    (tmp_path / "again.csv").write_text(exported, encoding="utf-8")
    assert (
        "Nothing was changed"
        in cli("facts", "import", tmp_path / "again.csv", workspace=stated).out
    )


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("shape,oblong", "is not a shape. Give one of: round"),
        ("weight,3600", "is not a weight"),
        ("photo,javascript:alert(1)", "starts with https://"),
        ("year,1999", "is not a year"),
        ("colour,red", "cannot be stated"),
        ("balance,high", "An earlier row gives its balance another value"),
    ],
)
def test_one_bad_row_saves_nothing(stated, cli, tmp_path, row, message):
    file = tmp_path / "facts.csv"
    file.write_text(f"racket,attribute,value\n{BARE.full_name},balance,low\n{BARE.full_name},{row}")
    result = cli("facts", "import", file, workspace=stated)
    assert result.status == 1 and "Row 3" in result.err and message in result.err
    assert select(stated, "from operator.racket_facts where attribute = 'balance'") == []
