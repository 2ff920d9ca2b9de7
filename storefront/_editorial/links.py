"""Where a link in the operator's Markdown leads, in the reader's language."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote, unquote

from storefront._editorial.addresses import file_at, is_there, page_at
from storefront._editorial.markdown import slug
from storefront._editorial.own_pages import OwnPage
from storefront._language import Language

# An editor's preview needs "../static/photo.jpg", and the site has that file at its root.
_WAY_TO_THE_ROOT = re.compile(r"^(\.{0,2}/)*((static|pages)/)?")
_MARKDOWN_FILE = re.compile(r"(.+?)(?:\.([a-z]{2}(?:-[a-z]{2,4})?))?\.md", re.IGNORECASE)


@dataclass(frozen=True)
class Links:
    languages: Sequence[Language]
    pages: Mapping[str, OwnPage]
    # The workspace's static/.
    static: Path | None = None
    # The sub-path of the site's url, which a link may repeat.
    base: str = "/"

    def address(self, link: str, language: Language) -> str:
        """Below the site's root, and not percent-encoded. Every link starts at that root."""
        written = unquote(re.split("[?#]", link)[0])
        written = _WAY_TO_THE_ROOT.sub("", written.removeprefix(self.base))
        if self.static and written and is_there(file_at(self.static, written)):
            return written
        if source := _MARKDOWN_FILE.fullmatch(written):
            path = "/".join(map(slug, source[1].split("/"))) + "/"
            named = next((e for e in self.languages if slug(e.code) == slug(source[2] or "")), None)
        else:
            path, named = page_at(written, self.languages)
        language = named or language
        if page := self.pages.get(path):
            language = page.nearest(language, self.languages)
        return language.address(path)

    def href(self, link: str, language: Language, root: str) -> str:
        after = link[len(re.split("[?#]", link)[0]) :]
        if _MARKDOWN_FILE.fullmatch(link.removesuffix(after)) and after.startswith("#"):
            after = f"#{slug(unquote(after))}"
        return root + quote(self.address(link, language)) + after
