"""Invented listings, in real brands' styles, that hold the ladder's traps. A sample, not a record.

A row is: feed, SKU, title, then the racket that it must have, which is `-` and a refusal if none.
Feeds a and b may create rackets; feed c may not.
"""

import csv

from stdnum import ean

from padelscout.cli import main

FIRST_DAY = """
a | plain      | Bullpadel Vertex 04 25                      | vertex 25   | gtin=1 | mpn=BP-4425
b | reworded   | Pala Bullpadel Juan Tello VERTEX04 2025     | vertex 25
c | by barcode | La pala de Tello                            | vertex 25   | gtin=1
c | by part    | Bullpadel Vtx cuatro                        | vertex 25   | mpn=bp 4425
c | bad digit  | La pala del año                             | - unknown_brand | gtin=8400000000010
c | vetoed     | Bullpadel Vertex 04 2025                    | - barcodes_differ | gtin=2
c | wrong year | Bullpadel Vertex 04 2023                    | - code_on_two_years | gtin=1
c | odd word   | Bullpadel Vertex 04 2025 Relámpago          | - unknown_word
c | a bag      | Paletero Bullpadel Vertex 04 2025           | - not_a_racket
c | a pack     | Bullpadel Vertex 04 2025 + overgrip         | - not_a_racket | gtin=1
a | hybrid     | Bullpadel Vertex 04 Hybrid 25               | hybrid 25
c | hyb        | BULLPADEL VERTEX HYB 04 2025                | hybrid 25
a | bare       | Bullpadel Vertex 04 Hybrid                  | - both_forms_sold
a | hack 23    | Bullpadel Hack 03 2023                      | hack 23
b | hack 24    | Bullpadel Hack 03 2024                      | hack 24
c | hack       | Bullpadel Hack 03                           | - several_years
a | neuron     | Bullpadel Neuron 02 2025                    | neuron 25
b | neuron     | Bullpadel Neuron 02                         | neuron 25
a | cross      | Adidas Cross It 3.4                         | cross 25
c | cross      | Adidas Cross It 2025                        | cross 25
b | old cross  | Adidas Cross It                             | - year_unstated
a | black      | Adidas Drive Black 3.4                      | drive black
a | grey       | Adidas Drive Grey 3.4                       | drive grey
b | colourless | Adidas Drive 3.4                            | - colour_unstated
a | twin 1     | Nox AT10 Genius 12K                         | twin 1      | gtin=3
a | twin 2     | Nox AT10 Genius 12K                         | twin 2      | gtin=4
c | twin       | Nox AT10 Luxury Genius 12K by Agustín Tapia | - several_rackets
a | pearl      | Bullpadel Pearl 2024                        | - code_on_two_years | gtin=5
b | pearl      | Bullpadel Pearl 2025                        | - code_on_two_years | gtin=5
a | typo       | Nox Equatiun Soft 2025                      | - possible_typo
a | undated    | Wilson Bela Pro V3                          | bela
b | undated    | Wilson Bela Pro Padel 2 V3                  | bela
c | lone       | Head Radical Pro 2024                       | - code_on_two_models | gtin=6
c | only here  | Head Extreme One 2023                       | - may_not_create
a | untaught   | Head Gravity Pro 2024                       | gravity     | gtin=6
a | new brand  | Zefira Storm 2025                           | storm       | brand=Zefira
c | new brand  | Pala Storm 2025 Zefira                      | storm
b | new word   | Zefira Storm Vortex 2025                    | - unknown_word | brand=Zefira
b | new line   | Zefira Ember 2025                           | ember       | brand=Zefira
a | reused     | Siux Fenix Pro 4 2024                       | fenix 4
b | old sku    | Lok Maxx Hype 2 2025                        | maxx
a | dummy 1    | Head Speed Pro 2025                         | speed pro   | gtin=1111111111116
b | dummy 2    | Head Speed Team 2025                        | speed team  | gtin=1111111111116
"""

# These rows replace or join the first day's, and `gone` ones leave.
NEXT_SEASON = """
b | neuron 26  | Bullpadel Neuron 02 2026                    | neuron 26
a | bela 26    | Wilson Bela Pro V3 2026                     | bela 26
a | vertex 26  | Bullpadel Vertex 04 26                      | vertex 26
b | storm 26   | Zefira Storm 2026                           | storm 26    | brand=Zefira
b | reworded   | ¡Chollo! Bullpadel Vertex 04                | vertex 25
a | reused     | Siux Fenix Pro 5 2026                       | fenix 5
b | old sku    | gone                                        | maxx
b | new sku    | Lok Maxx Hype 2 2025                        | maxx
b | late code  | Bullpadel Vertex 04 2022                    | - code_on_two_years | gtin=1
"""


def read(text):
    listings = {}
    for line in text.strip().splitlines():
        feed, sku, title, racket, *more = (cell.strip() for cell in line.split("|"))
        row = {"sku": sku, "title": title, "price": "199.95"} | dict(x.split("=") for x in more)
        if len(row.get("gtin", "")) == 1:
            digits = f"84000000001{row['gtin']}"
            row["gtin"] = digits + ean.calc_check_digit(digits)
        listings[feed, sku] = (row, racket)
    return listings


def land(workspace, listings, at):
    workspace.settings_file.write_text(
        "".join(
            f'[feeds.{feed}]\nlocation = "{feed}.csv"\nmay_create = {str(feed != "c").lower()}\n'
            for feed in "abc"
        )
    )
    for feed in "abc":
        with (workspace.root / f"{feed}.csv").open("w", newline="", encoding="utf-8") as file:
            writer = csv.DictWriter(file, ["sku", "title", "price", "brand", "gtin", "mpn"])
            writer.writeheader()
            writer.writerows(
                row
                for key, (row, _) in listings.items()
                if key[0] == feed and row["title"] != "gone"
            )
    assert main(["ingest", "--at", at, "--accept", "--workspace", str(workspace.root)]) == 0
