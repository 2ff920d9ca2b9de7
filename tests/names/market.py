"""Invented listings over four mornings. Shops a to d may create rackets; x and y may not.

A row is: shop, SKU, title, the mornings on which it is listed, and perhaps a barcode and a part
number. A racket is known in the tests by the SKU of a listing.
"""

import csv
from datetime import timedelta

from ingest.runs import ingest_feeds
from storefront.publish import publish
from warehouse import clock
from warehouse._refresh import refresh

LISTINGS = """
a | flow       | Pala Bullpadel Flow Woman 2025                   | 1234
b | flow-b     | Pala Bullpadel Flow W 2025 Alejandra Salazar     | 1234
a | rx         | Pala Adidas RX Series Lime 2025                  | 1234
x | rx-x       | Pala Adidas RX Lime 2025                         | 1234
y | rx-y       | Pala Adidas RX Lime 2025                         | 1234
a | at10       | Pala Nox Luxury AT10 18K Genius Alum 2025        | 1234
b | at10-b     | Pala Nox AT10 Genius 18K Alum 2025               | 1234
c | at10-c     | Pala Nox AT10 Genius 18K Alum 2025               | 1234
a | ventus     | Pala Nox EA10 Ventus Attack 12K XTREM 2025       | 1234
a | neuron     | Pala Bullpadel Neuron 2024 Negro                 | 1234 | 0036000291452 | BP-77/24
b | neuron-b   | Pala Bullpadel Neuron 2024                       | 1234 | 0036000291452
c | neuron-c   | Pala Bullpadel Neuron 2024                       | 1234 | 0036000291452
x | neuron-x   | Pala Bullpadel Neuron 2024 Chollazo              | 1234 | 0036000291452
a | black      | Pala Adidas Drive Black 2025                     | 1234 | 8436567650044
b | black-b    | Pala Adidas Drive 2025                           | 1234 | 8436567650044
c | black-c    | Pala Adidas Drive 2025                           | 1234 | 8436567650044
a | grey       | Pala Adidas Drive Grey 2025                      | 1234 | 8436567650051
a | pearl      | Pala Bullpadel Pearl 2025                        | 1234
b | pearl-b    | Pala Bullpadel Pearl Woman 2025                  | 2
c | pearl-c    | Pala Bullpadel Pearl Woman 2025                  | 3
d | pearl-d    | Pala Bullpadel Pearl 2025                        | 4
a | wonder     | Pala Bullpadel Wonder Woman 2025                 | 13
a | wonder     | Pala Bullpadel Wonder 2025                       | 24
a | diablo     | Pala Siux Diablo Elite 6                         | 1234 | 8436567650068
x | diablo-x   | Pala Siux Diablo Elite 6 2025                    | 234  | 8436567650068
a | fenix      | Pala Siux Fenix Pro 4                            | 1234 | 8436567650075
x | fenix-x    | Pala Siux Fenix Pro 4 2025                       | 1234 | 8436567650075
y | fenix-y    | Pala Siux Fenix Pro 4 2024                       | 1234 | 8436567650082
a | vertex-3   | Pala Bullpadel Vertex 03 2023                    | 1234
a | vertex-4   | Pala Bullpadel Vertex 04 2024                    | 1234
a | vertex-425 | Pala Bullpadel Vertex 04 2025                    | 1234
a | vertex-5   | Pala Bullpadel Vertex 05                         | 1234
a | reissue    | Pala Bullpadel Vertex 02 2025                    | 1234
a | hybrid-3   | Pala Bullpadel Vertex 03 Hybrid 2023             | 1234
a | hybrid-4   | Pala Bullpadel Vertex Hybrid 04 2025             | 1234
a | hack-2     | Pala Bullpadel Hack 02 2021                      | 1234
a | hack-3     | Pala Bullpadel Hack 03                           | 1234 | 8436567650099
a | hack-3-too | Pala Bullpadel Hack 03                           | 1234 | 8436567650105
a | hack-4     | Pala Bullpadel Hack 04 2025                      | 1234
x | zum-1      | Pala Bullpadel Hack 04 2025 Zumzum               | 1234
y | zum-2      | Pala Bullpadel Hack 04 2025 Zumzum               | 1234 | 8436567650112 | ZZ-9000
x | zum-3      | Pala Bullpadel Vertex 03 2023 Zumzum             | 1234
x | zum-unsold | Pala Babolat Air Viper 2025 Zumzum               | 1234
x | typo       | Pala Bullpadel Vertez 04 2024                    | 1234
x | signed     | Pala Bullpadel Vertex 04 2025 by Nilo Quarto     | 1234
x | brandless  | Pala Zefira Storm 2025                           | 1234
x | odd-bag    | Pala Bullpadel Vertex 03 2023 Borsone            | 1234
x | bag-1      | Paletero Bullpadel Borsone Vertex                | 1234
x | bag-2      | Mochila Bullpadel Borsone Hack                   | 1234
a | quux       | Pala Head Radical Pro 2024 Quuxo                 | 1234
x | quux-x     | Pala Head Radical Pro 2024                       | 1234
a | blip       | Pala Head Gravity Pro 2024 Blipo                 | 1234
b | steady     | Pala Head Speed Pro 2025                         | 1234
c | steady-c   | Pala Head Speed Pro 2025                         | 1234
d | steady-d   | Pala Head Speed Pro 2025                         | 1234
"""
_NOW = clock.now()


def morning(number):
    return _NOW - timedelta(days=4 - number, minutes=5)


def build_market(workspace):
    workspace.settings_file.write_text(
        "".join(
            f'[feeds.{shop}]\nlocation = "{shop}.csv"\nmay_create = {str(shop < "x").lower()}\n'
            for shop in "abcdxy"
        )
    )
    listed = [[cell.strip() for cell in line.split("|")] for line in LISTINGS.strip().splitlines()]
    for number in range(1, 5):
        for shop in "abcdxy":
            with (workspace.root / f"{shop}.csv").open("w", encoding="utf-8", newline="") as file:
                writer = csv.writer(file)
                writer.writerow(["sku", "title", "price", "gtin", "mpn"])
                writer.writerows(
                    [sku, title, 200 + number, *[*codes, "", ""][:2]]
                    for at, sku, title, mornings, *codes in listed
                    if at == shop and str(number) in mornings
                )
        assert all(run.status != "failed" for run in ingest_feeds(workspace, at=morning(number)))
    refresh(workspace)
    publish(workspace)
