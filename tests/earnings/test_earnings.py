"""What counts, and for which racket and shop, on one built market."""

import json

import pytest

from tests.small_shop import select

pytestmark = pytest.mark.slow

HEADER = "network,id,date,status,commission,reference,advertiser\n"


def sales(*rows):
    """Each row is "id,day of January,status,commission", and may go on with the other cells."""
    lines = []
    for row in rows:
        number, day, *rest = row.split(",")
        lines.append(",".join(["awin", number, f"2026-01-{day:0>2}", *rest, "", ""][:7]))
    return HEADER + "\n".join(lines) + "\n"


def standing(site, columns="status, commission"):
    query = (
        f"select trim(transaction_id || ' ' || part) as id, {columns} from earnings.transactions"
    )
    return {row.pop("id"): tuple(row.values()) for row in select(site, query)}


@pytest.fixture
def ask(cli, site):
    def run(*arguments):
        result = cli("analysis", *arguments, "--format", "json", workspace=site)
        assert result.status == 0, result.text
        rows = json.loads(result.out)
        return [tuple(value for name, value in row.items() if name != "racket_id") for row in rows]

    return run


EARLY = sales("1,3,pending,10", "2,4,pending,8", "3,5,approved,6", "4,6,approved,5")
LATE = sales("1,3,approved,9", "2,4,declined,8", "3,5,approved,4", "4,6,approved,5", "5,20,open,2")
SETTLED = {
    "1": ("approved", 9),
    "2": ("declined", 8),
    "3": ("approved", 4),
    "4": ("approved", 5),
    "5": ("pending", 2),
}


def test_a_later_export_replaces_an_earlier_one_until_it_is_taken_back(bring, cli, site):
    bring(site, EARLY)
    before = standing(site)
    said = bring(site, LATE).out
    assert "1 new, 3 changed, 1 as before" in said
    assert "3 was approved at 6.00 EUR, and is now approved at 4.00 EUR" in said
    assert standing(site) == SETTLED
    assert "is taken back" in cli("earnings", "undo", 2, workspace=site).out
    assert standing(site) == before
    assert "already" in cli("earnings", "undo", 2, workspace=site).out
    assert "no import 9" in cli("earnings", "undo", 9, workspace=site).err
    bring(site, LATE)
    assert standing(site) == SETTLED
    listed = json.loads(cli("earnings", "imports", "--format", "json", workspace=site).out)
    assert [row["is_undone"] for row in listed] == [False, True, False]


def test_an_older_export_changes_nothing_and_says_so(bring, site):
    bring(site, LATE)
    assert "3 transactions not changed" in bring(site, EARLY).err
    assert standing(site) == SETTLED
    # It reaches further, but may still have been made before the sale was approved.
    assert "1 stays approved" in bring(site, sales("1,3,pending,10", "6,25,pending,1")).err
    bring(site, sales("3,5,declined,4"), "--at", "2026-03-01")
    assert standing(site) == SETTLED | {"3": ("declined", 4), "6": ("pending", 1)}


def test_dated_exports_can_reopen_a_sale(bring, site):
    bring(site, sales("1,3,pending,7"), "--at", "2026-03-01")
    bring(site, sales("1,3,approved,9"), "--at", "2026-02-01")
    assert standing(site) == {"1": ("pending", 7)}


def test_the_networks_own_date_of_change_orders_exports(bring, site):
    header = "id,date,commission_status,commission,validation_date\n"
    bring(site, header + "1,2026-01-03,approved,7,2026-02-10\n")
    bring(site, header + "1,2026-01-03,declined,9,2026-02-01\n2,2026-02-20,pending,1,\n")
    assert standing(site)["1"] == ("approved", 7)


def test_refunds_corrections_and_parts(bring, ask, site):
    bring(site, sales("1,3,approved,10,sampla-alba-2026,norte", "2,3,refunded,6,sampla-alba-2026"))
    bring(site, sales("1,9,refunded,-4", "2,9,refunded,-6"))
    bring(
        site,
        "Commission ID,Original Action ID,Event Date,Status,Publisher Commission,SID\n"
        "1,50,2026-01-03,closed,20.00,sampla-brisa-2026\n8,50,2026-01-03,closed,-5.00,\n",
    )
    part = "1,2026-01-03,open,1.50,sampla-cima-2026\n"
    bring(site, "affiliatemarketing_id,date,status,commission,subid\n" + part * 2)
    assert ask("racket_earnings") == [
        ("Sampla Brisa 2026", "EUR", 1, 15, 0, 0, 0),
        ("Sampla Alba 2026", "EUR", 1, 6, 0, 0, 0),
        ("Sampla Cima 2026", "EUR", 1, 0, 3, 0, 0),
    ]


def test_a_click_reference_names_one_racket_or_none(bring, site):
    long = "sampla-{}-carbon-attack-signature-supreme-master-{}2026".format
    solara = "Sampla Solara Carbon Attack Signature Supreme Master 2026"
    cases = {
        "sampla-alba-2026": "Sampla Alba 2026",
        "SAMPLA-ALBA-2026": "Sampla Alba 2026",
        "site-sampla-alba-2026_es": "Sampla Alba 2026",
        "sampla-twinara-2026": "Sampla Alba 2026",
        "sampla-oldara-2026": "Sampla Newara 2026",
        "sampla-newara-2026": "Sampla Newara 2026",
        long("solara", "")[:50]: solara,
        f"site_{long('solara', '')}"[:50]: solara,
        long("longara", "gold-")[:50]: "ambiguous_reference",
        "sampla-alb": "unknown_reference",
        "sampla-alba-2026-pro": "unknown_reference",
        "%' or 1=1 --": "unknown_reference",
        "": "no_reference",
    }
    bring(site, sales(*(f"{n},3,open,1,{reference}" for n, reference in enumerate(cases))))
    found = select(
        site,
        """select coalesce(reference, '') as reference, coalesce(racket_title, racket_fault) as it
        from earnings.transactions left join catalogue.rackets using (racket_id)""",
    )
    assert {row["reference"]: row["it"] for row in found} == cases


def test_a_whole_slug_at_a_networks_limit_may_be_the_start_of_another(bring, site):
    query = "select path from catalogue.page_addresses where path like '%fiftara%' order by path"
    short, longer = sorted((row["path"].split("/")[1] for row in select(site, query)), key=len)
    assert longer.startswith(short)
    bring(site, sales(f"1,3,open,1,{short}", f"2,3,open,1,{short.rjust(50, '_')}"))
    assert standing(site, "racket_fault") == {"1": (None,), "2": ("ambiguous_reference",)}


def test_shops_are_known_by_key_or_name_or_are_named_once(bring, ask, site):
    names = ["PADEL NORTE", "norte-outlet", "Racket House", "Norte SL", ""]
    export = sales(*(f"{n},3,approved,{2**n},,{name}" for n, name in enumerate(names)))
    assert "3 transactions tied to no shop" in bring(site, export).out
    assert [fault for _, (fault,) in sorted(standing(site, "shop_fault").items())] == [
        *(None, None, "ambiguous_advertiser", "unknown_advertiser", "no_advertiser")
    ]
    assert "Name the one that you mean" in bring(site, export, "--shop", "sur").err
    bring(site, export, "--shop", "racket house=sur")
    bring(site, sales("7,20,pending,32,,Racket House"))
    assert ask("shop_earnings") == [
        ("sur", "EUR", 2, 4, 32, 0, 0, None),
        ("(unassigned)", "EUR", 1, 16, 0, 0, 0, None),
        ("(unassigned)", "EUR", 1, 8, 0, 0, 0, "Norte SL"),
        ("norte", "EUR", 2, 3, 0, 0, 0, None),
    ]
    assert ask("shop_earnings", "since=2026-01-20") == [("sur", "EUR", 1, 0, 32, 0, 0, None)]


def test_two_shops_may_number_their_own_sales_alike(bring, ask, site):
    for shop, amount in (("sur", 5), ("este", 3)):
        bring(site, f"id,date,status,commission\n1,2026-01-03,paid,{amount}\n", "--shop", shop)
    assert [row[:4] for row in ask("shop_earnings")] == [
        ("sur", "EUR", 1, 5),
        ("este", "EUR", 1, 3),
    ]


def test_currencies_and_unknown_statuses_stay_apart(bring, ask, cli, site):
    assert "No transactions" in cli("earnings", workspace=site).out
    alba = "sampla-alba-2026"
    rows = [f"1,3,Bestätigt,10,{alba}", f"2,3,approved,£7,{alba}", f"3,3,mulled,5,{alba}"]
    bring(site, sales(*rows, "4,3,declined,2"))
    assert ask("racket_earnings") == [
        ("Sampla Alba 2026", "EUR", 1, 10, 0, 0, 5),
        ("(unassigned)", "EUR", 0, 0, 0, 2, 0),
        ("Sampla Alba 2026", "GBP", 1, 7, 0, 0, 0),
    ]
    report = cli("earnings", workspace=site).out
    assert report == cli("earnings", "import", workspace=site).out
    assert ["GBP", "approved", "1", "7.00"] in [line.split()[:4] for line in report.splitlines()]
    assert "'mulled'" in report
    bring(site, sales(f"3,3,pending,5,{alba}"))
    assert standing(site)["3"] == ("pending", 5)


def test_rackets_with_readers_and_no_paying_offer(ask):
    # Cima's tracked offer is sold out. Eco has none either, and no readers.
    assert ask("unpaid_rackets") == [("Sampla Cima 2026", 80, "one_shop", "sur", 125)]


def test_where_an_untracked_shop_wins(ask):
    assert ask("untracked_wins") == [
        ("Sampla Brisa 2026", 300, "sur", 140, "este", 152, 10),
        ("Sampla Cima 2026", 80, "sur", 125, None, None, None),
        ("Sampla Eco 2026", 0, "norte_outlet", 90, None, None, None),
    ]


def test_no_model_outside_earnings_depends_on_them(market):
    manifest = json.loads((market.cache / "target" / "manifest.json").read_bytes())
    nodes = manifest["nodes"] | manifest["sources"]
    own = {key for key, node in nodes.items() if "earnings" in node["original_file_path"]}
    readers = {child for key in own for child in manifest["child_map"][key]}
    assert {"source.padelscout.raw.earnings_rows", "model.padelscout.transactions"} <= own
    # The commands report them. No model, and no other exposure, may read them.
    assert readers - own == {"exposure.padelscout.command_line"}
    others = (node for key, node in manifest["nodes"].items() if key not in own)
    assert [node["name"] for node in others if "earnings" in node["raw_code"]] == []
