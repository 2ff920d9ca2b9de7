"""Land 20,000 and 200,000 generated items: python -m benchmarks.large_feed [FORMAT]...

The larger must take under 1 GB, and at most 12 times as long as the smaller.
"""

import csv
import gzip
import json
import random
import sys
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path

from benchmarks import measure

SIZES = (20_000, 200_000)
MOST_MB, MOST_TIMES = 1_000, 12
Item = dict[str, str]

_AWIN_HEADERS = {
    "id": "merchant_product_id",
    "title": "product_name",
    "brand": "brand_name",
    "price": "search_price",
    "availability": "stock_status",
    "gtin": "ean",
    "link": "aw_deep_link",
    "image_link": "merchant_image_url",
    "description": "description",
}


def items(count: int, day: int) -> Iterator[Item]:
    """About 1 kB each. Only prices change from one day to the next."""
    chance, prices = random.Random(0), random.Random(day)
    words = ["".join(chance.choices("abcdefghijklmnopqrstuvwxyzáñ", k=7)) for _ in range(5_000)]
    sentences = [" ".join(chance.choices(words, k=20)) for _ in range(5_000)]
    for number in range(count):
        yield {
            "id": f"SKU-{number}",
            "title": f"Altavo {' '.join(chance.choices(words, k=3))} 2026",
            "brand": "Altavo",
            "price": f"{prices.randint(180, 300)}.{prices.randint(0, 99):02}",
            "availability": "in_stock",
            "gtin": str(8_400_000_000_000 + number),
            "link": f"https://shop.example/rackets/{number}",
            "image_link": f"https://shop.example/pictures/{number}.jpg",
            "description": " ".join(chance.choices(sentences, k=5)),
        }


def write_table(file: Path, feed: Iterable[Item]) -> None:
    with file.open("w", encoding="utf-8", newline="") as text:
        csv.writer(text).writerow(_AWIN_HEADERS.keys())
        csv.writer(text).writerows(item.values() for item in feed)


def write_awin(file: Path, feed: Iterable[Item]) -> None:
    with gzip.open(file, "wt", 1, encoding="utf-8", newline="") as text:
        csv.writer(text).writerow(_AWIN_HEADERS.values())
        csv.writer(text).writerows(item.values() for item in feed)


def write_google(file: Path, feed: Iterable[Item]) -> None:
    with file.open("w", encoding="utf-8") as text:
        text.write('<rss xmlns:g="http://base.google.com/ns/1.0"><channel>\n')
        for item in feed:
            tags = "".join(f"<g:{tag}>{value}</g:{tag}>" for tag, value in item.items())
            text.write(f"<item>{tags}</item>\n")
        text.write("</channel></rss>\n")


def write_json(file: Path, feed: Iterable[Item]) -> None:
    with file.open("w", encoding="utf-8") as text:
        text.writelines(json.dumps(item, ensure_ascii=False) + "\n" for item in feed)


def write_xml(file: Path, feed: Iterable[Item]) -> None:
    with file.open("w", encoding="utf-8") as text:
        text.write("<products>\n")
        for item in feed:
            tags = "".join(f"<{tag}>{value}</{tag}>" for tag, value in item.items())
            text.write(f"<product>{tags}</product>\n")
        text.write("</products>\n")


WRITERS = {
    "table": write_table,
    "awin": write_awin,
    "google": write_google,
    "json": write_json,
    "xml": write_xml,
}


def land(feed_format: str, count: int) -> list[measure.Cost]:
    """The first day, when every item is new, and the second, which is held against it."""
    with tempfile.TemporaryDirectory() as folder:
        measure.padelscout("init", folder)
        settings = f'[feeds.shop]\nformat = "{feed_format}"\nlocation = "feed"\n'
        Path(folder, "padelscout.toml").write_text(settings, encoding="utf-8")
        costs = []
        for day in (1, 2):
            WRITERS[feed_format](Path(folder, "feed"), items(count, day))
            costs.append(measure.padelscout("ingest", "--workspace", folder))
        return costs


def main() -> None:
    print(measure.machine(), end="\n\n")
    rows, holds = [], True
    for feed_format in sys.argv[1:] or WRITERS:
        small, large = (land(feed_format, count) for count in SIZES)
        for day, few, many in zip(("first", "second"), small, large, strict=True):
            times = many.cpu_seconds / few.cpu_seconds
            holds = holds and times <= MOST_TIMES and many.peak_mb < MOST_MB
            figures = (few.cpu_seconds, many.cpu_seconds, times)
            rows.append([feed_format, day, *(f"{n:.1f}" for n in figures), f"{many.peak_mb:.0f}"])
    sizes = [f"CPU s, {count:,}" for count in SIZES]
    measure.table(["Format", "Day", *sizes, "Ratio", "Peak MB"], rows)
    if not holds:
        raise SystemExit(f"A run took {MOST_MB} MB, or more than {MOST_TIMES} times as long.")


if __name__ == "__main__":
    main()
