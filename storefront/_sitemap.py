"""The sitemap: every indexed page in every language, in as many files as the protocol needs."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from html import escape

from storefront._files import File
from storefront._written import Written

_MOST_ADDRESSES = 50_000
# The protocol allows 52,428,800 bytes, of which the file's opening and closing take a few.
_MOST_BYTES = 50_000_000
_OPENING = '<?xml version="1.0" encoding="utf-8"?>\n'
_SITEMAPS = 'xmlns="http://www.sitemaps.org/schemas/sitemap/0.9"'


def sitemap_files(written: Sequence[Written], url: str, languages: Sequence[str]) -> Iterator[File]:
    parts, size = [list[str]()], 0
    for entry in _entries(written, url, languages):
        size += (length := len(entry.encode()))
        if len(parts[-1]) == _MOST_ADDRESSES or size > _MOST_BYTES:
            parts.append([])
            size = length
        parts[-1].append(entry)
    names = [f"sitemap-{number}.xml" for number in range(1, len(parts) + 1)]
    if len(parts) == 1:
        names = ["sitemap.xml"]
    else:
        listed = "".join(f"<sitemap><loc>{escape(url + name)}</loc></sitemap>\n" for name in names)
        yield File(
            "sitemap.xml", f"{_OPENING}<sitemapindex {_SITEMAPS}>\n{listed}</sitemapindex>\n"
        )
    opening = f'{_OPENING}<urlset {_SITEMAPS} xmlns:xhtml="http://www.w3.org/1999/xhtml">\n'
    for name, entries in zip(names, parts, strict=True):
        yield File(name, f"{opening}{''.join(entries)}</urlset>\n")


def _entries(written: Sequence[Written], url: str, languages: Sequence[str]) -> Iterator[str]:
    by_path = defaultdict(list)
    for page in written:
        if page.is_indexed:
            by_path[page.path].append(page)
    for _, versions in sorted(by_path.items()):
        versions.sort(key=lambda page: languages.index(page.language))
        alternates = [(page.language, page) for page in versions] + [("x-default", versions[0])]
        links = "".join(
            f'<xhtml:link rel="alternate" hreflang="{code}" href="{escape(url + page.address)}"/>'
            for code, page in alternates
            if len(versions) > 1
        )
        for page in versions:
            modified = f"<lastmod>{page.modified_on}</lastmod>" if page.modified_on else ""
            yield f"<url><loc>{escape(url + page.address)}</loc>{modified}{links}</url>\n"
