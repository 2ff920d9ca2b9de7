import csv
import io
import shutil

import pytest

from tests.desk.quick_build import build_and_publish
from tests.small_shop import select
from warehouse.workspace import Workspace

pytestmark = pytest.mark.slow

HEADER = "verdict,retailer,sku,other_retailer,other_sku\n"
SAME = "same,beta,b-radical,alpha,a-radical-24\n"


@pytest.fixture
def bring(cli, market, tmp_path):
    def run(text, encoding="utf-8"):
        (file := tmp_path / "decisions.csv").write_text(text, encoding=encoding)
        return cli("decisions", "import", file, workspace=market)

    return run


def test_an_export_moves_every_answer_to_another_workspace(cli, clerk, tmp_path):
    other = Workspace(shutil.copytree(clerk.workspace.root, tmp_path / "other"))
    clerk.answer(clerk.question("b-radical"), "same")
    clerk.answer(clerk.question("b-equation-1"), "new")
    clerk.answer(clerk.question("a-markup"), "not_racket")
    clerk.desk.submit(f"/rackets/{clerk.racket['=a-formula']}/rename", name='=Ñ "1", 2')
    clerk.desk.submit("/words", phrase="zumzum", role="noise")
    clerk.answer(clerk.question("b-gravity"), "not_racket")
    clerk.desk.submit("/history/6/undo")

    file = tmp_path / "out.csv"
    assert cli("decisions", "export", file, workspace=clerk.workspace).status == 0
    exported = cli("decisions", "export", workspace=clerk.workspace).out
    assert file.read_text(encoding="utf-8-sig") == exported
    table = list(csv.DictReader(io.StringIO(exported)))
    verdicts = ["same", "same", "new", "different", "different", "not_racket", "rename", "word"]
    assert [row["verdict"] for row in table] == verdicts
    assert (table[6]["sku"], table[6]["racket_name"][:2]) == ("'=a-formula", "'=")

    assert "added: 8." in cli("decisions", "import", file, workspace=other).text
    assert cli("decisions", "export", workspace=other).out == exported
    assert "added: 0." in cli("decisions", "import", file, workspace=other).text


def test_an_export_carries_merges_and_splits_with_their_meaning(cli, clerk, tmp_path):
    other = Workspace(shutil.copytree(clerk.workspace.root, tmp_path / "other"))
    clerk.merge("a-hack", "a-vertex")
    clerk.rename("a-vertex", "Vertex Four")
    for _ in range(2):
        clerk.split("a-vertex")
        clerk.build()
        clerk.answer(f"/queue/{clerk.listing['b-vertex']}", "same", beside="a-vertex")
        clerk.build()

    file = tmp_path / "out.csv"
    assert cli("decisions", "export", file, workspace=clerk.workspace).status == 0
    assert cli("decisions", "import", file, workspace=other).status == 0
    assert "added: 0." in cli("decisions", "import", file, workspace=other).text
    build_and_publish(other)
    query = """select sku, racket_id, name
        from catalogue.listings join catalogue.rackets using (racket_id) order by all"""
    assert select(other, query) == clerk.select(query)
    assert clerk.with_it("a-hack") == {"a-hack", "g-vertex"}


def test_a_file_from_a_spreadsheet_needs_only_shops_and_skus(bring, clerk):
    saved = "My merges\n\nSKU;Retailer;Verdict;Other SKU;Other retailer\r\n"
    saved += "b-radical;beta;Same;a-radical-24;alpha\r\n;;;;\r\ng-hack;gamma;Not racket;;\r\n"
    assert bring(saved, "utf-16").status == 0
    assert clerk.select("select verdict, listing_id, other_listing_id from operator.decisions") == [
        {
            "verdict": "same",
            "listing_id": clerk.listing["b-radical"],
            "other_listing_id": clerk.listing["a-radical-24"],
        },
        {"verdict": "not_racket", "listing_id": clerk.listing["g-hack"], "other_listing_id": None},
    ]


def test_a_row_that_was_overruled_can_be_brought_back(bring, clerk):
    for row in (SAME, SAME.replace("-24", "-25"), SAME, SAME.replace("same", "different"), SAME):
        assert "added: 1." in bring(HEADER + row).out
    assert "added: 0." in bring(HEADER + SAME.replace("-24", "-25") + SAME).out


def test_one_bad_row_saves_nothing_and_every_mistake_is_named(bring, clerk):
    mistakes = {
        "merge,beta,b-radical,,,,,,": "not a verdict",
        "same,beta,b-radical,,,,,,": "needs the other listing",
        "new,beta,b-radical,alpha,a-hack,,,,": "does not take the other listing",
        "same,beta,b-radical,beta,b-radical,,,,": "got one twice",
        "new,beta,nothing,,,,,,": "No listing has SKU 'nothing'",
        "new,,,,,,,,": "names no listing",
        f"new,beta,b-radical,,,{clerk.listing['a-hack']},,,": "is SKU 'a-hack'",
        "new,beta,b-radical,,,,Nox Equation,,": "clear the title",
        "word,,,,,,,pro,filler": "not a role",
        "word,beta,b-radical,,,,,pro,noise": "retailer does not go with",
    }
    header = HEADER.replace("\n", ",listing_id,title,phrase,role\n")
    result = bring(header + SAME.replace("\n", ",,,,\n") + "\n".join(mistakes) + "\n")
    assert result.status == 1
    lines = result.err.splitlines()[1:]
    for number, (line, told) in enumerate(zip(lines, mistakes.values(), strict=True), start=3):
        assert line.startswith(f"  row {number}: ")
        assert told in line
    assert not clerk.select("from operator.answers")


def test_an_export_does_not_overwrite_another_kind_of_file(cli, market):
    assert ".csv" in cli("decisions", "export", market.database, workspace=market).err
