"""Land, build and publish one morning of two shops' listings, in both languages."""

import csv

from ingest.runs import ingest_feeds
from storefront.publish import publish
from warehouse._refresh import refresh


def publish_two_shops(workspace, columns, table, second_shop="Shop B"):
    """Each line of `table` is a shop, a or b, and then the cells of `columns`."""
    listings = [[cell.strip() for cell in row.split("|")] for row in table.strip().split("\n")]
    columns = columns.split()
    settings = '[site]\nlanguages = ["en", "es"]\n'
    for shop, name in (("a", "Shop A"), ("b", second_shop)):
        settings += f'[feeds.{shop}]\nlocation = "{shop}.csv"\nname = "{name}"\n'
        settings += "may_create = true\nmin_valid_items = 1\n"
        with (workspace.root / f"{shop}.csv").open("w", newline="", encoding="utf-8") as file:
            feed = csv.DictWriter(file, [*columns, "url"])
            feed.writeheader()
            for seller, sku, title, *rest in listings:
                if seller == shop:
                    cells = dict(zip(columns, [sku, f"Pala {title}", *rest], strict=False))
                    feed.writerow(cells | {"url": f"https://{shop}.example/{sku}"})
    workspace.settings_file.write_text(settings, encoding="utf-8")
    list(ingest_feeds(workspace))
    refresh(workspace)
    publish(workspace)
