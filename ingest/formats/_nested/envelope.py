"""What a document says around its items: their currency, and whether more pages follow."""

import re
from collections.abc import Iterator, Sequence

from ingest.errors import FeedError
from ingest.findings import quoted
from ingest.formats._nested.trees import TEXT, Path, Tree, entries, key

_ABOUT_THE_LIST = re.compile(
    r"meta(?:data)?|pag(?:ination|ing|er?|einfo)|links?|info|cursors?|header|summary|total|next"
)
_ABOUT_THE_SHOP = re.compile(rf"{_ABOUT_THE_LIST.pattern}|shop|store|programinfo|settings|currency")
_MORE = re.compile(r"(?:has)?more(?:pages|results|items)?|hasnext(?:page)?|(?:is)?truncated")
_NEXT = re.compile(r"(?:odata)?next(?:page)?(?:url|uri|link|token|cursor|offset|number)?")
_PAGES = re.compile(r"(?:total|num|nb)?pages|pagecount|lastpage|(?:current)?page(?:number)?")
_THINGS = "(?:items?|products?|results?|records?|elements|entries|hits|matched)"
_TOTAL = re.compile(
    rf"total(?:count|{_THINGS}(?:count)?)?|(?:odata|{_THINGS})?count|numfound|nbhits"
)
_CURRENCY = re.compile(r"currency(?:code)?|moneda")


class Envelope:
    def __init__(self, outline: Tree, paths: Sequence[Path]) -> None:
        self._items = {tuple(map(key, path)) for path in paths}
        self._around = {path[:length] for path in self._items for length in range(len(path))}
        self._outline = outline

    @property
    def currency(self) -> str:
        """If it names several, no item can be placed in one, and all are set aside."""
        stated = self._values(self._outline, (), _ABOUT_THE_SHOP)
        found = {text.upper() for name, text in stated if _CURRENCY.fullmatch(key(name))}
        return " or ".join(sorted(found))

    def require_the_whole_range(self, count: int) -> None:
        for name, text in self._values(self._outline, (), _ABOUT_THE_LIST):
            if _tells_of_other_pages(key(name), text, count):
                # The address of a page may hold a key.
                said = quoted(name) + (f" is {text}" if re.fullmatch(r"\w{1,9}", text) else "")
                raise FeedError(
                    "unreadable",
                    f"This is one page of a longer list: it has {count:,} items, and says {said}. "
                    "The other items would seem to be gone. Raise the page size in the location, "
                    "or ask for a feed in one file.",
                )

    def _values(self, tree: Tree, path: Path, about: re.Pattern[str]) -> Iterator[tuple[str, str]]:
        for node in entries(tree):
            if path in self._items or not isinstance(node, dict):
                continue
            if node.get("rel") == "next":
                yield "next", "true"
            for name, child in node.items():
                if isinstance(child, str):
                    is_plain = path and key(name) in (TEXT, "value", "href", "url", "code")
                    if child:
                        yield path[-1] if is_plain else name, child
                elif (below := (*path, key(name))) in self._around or about.fullmatch(key(name)):
                    yield from self._values(child, below, about)


def _tells_of_other_pages(name: str, text: str, count: int) -> bool:
    number = int(text) if re.fullmatch("[0-9]{1,12}", text) else 0
    if _MORE.fullmatch(name) or _NEXT.fullmatch(name):
        return text.lower() not in ("false", "no", "0", "-1", "null", "none")
    if name in ("islastpage", "last"):
        return text.lower() == "false"
    return number > (1 if _PAGES.fullmatch(name) else count if _TOTAL.fullmatch(name) else number)
