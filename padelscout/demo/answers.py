"""What the sample's operator has answered at the desk."""

from datetime import timedelta

from desk.answers import Decision, Word, record_answer
from padelscout.demo.market.cases import CASES, OTHER_NAME_OF_MERGED
from padelscout.demo.market.rackets import BRANDS, RACKETS
from padelscout.demo.market.shops import COURT_CELLAR, DAYS_OF_HISTORY, GLOBO_ALTO
from padelscout.demo.stage import Demo
from warehouse import clock
from warehouse.connections import rows


def teach_words(demo: Demo) -> None:
    """The shipped vocabulary knows real brands only."""
    long_ago = clock.now() - timedelta(days=DAYS_OF_HISTORY)
    with demo.workspace.write() as connection:
        for brand in BRANDS:
            lines = {racket.name.split()[0] for racket in RACKETS if racket.brand == brand}
            words = [Word(brand.lower(), "brand", means=brand)]
            words += [Word(line.lower(), "model", brand) for line in sorted(lines)]
            if brand == CASES["merged"].brand:
                words.append(Word(OTHER_NAME_OF_MERGED.lower(), "model", brand))
            summary = f"{brand} is a brand, and these are its model lines"
            record_answer(connection, summary, words=words, source="demo", at=long_ago)


def merge_duplicate(demo: Demo) -> None:
    racket = CASES["merged"]
    with demo.workspace.write() as connection:
        duplicate, original = (
            rows(
                connection,
                "select listing_id from catalogue.listings where retailer = ? and sku = ?",
                [shop.key, shop.sku(racket)],
            )[0]["listing_id"]
            for shop in (COURT_CELLAR, GLOBO_ALTO)
        )
        record_answer(
            connection,
            f"{racket.brand} {OTHER_NAME_OF_MERGED} is the same racket as {racket.full_name}",
            decisions=[Decision("same", duplicate, original)],
            source="demo",
        )
