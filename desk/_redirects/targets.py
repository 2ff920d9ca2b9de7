"""The page that an operator means by a racket's name or barcode, a brand, or an address."""

from collections import defaultdict
from dataclasses import dataclass, replace

from rapidfuzz import fuzz, process

from desk._redirects.addresses import DeclinedError, below_site, host, split
from storefront._editorial import read_editorial
from storefront._editorial.addresses import file_at, is_there, page_at
from storefront._editorial.markdown import slug
from storefront._written import read_written
from storefront.database import DATABASE_FILE
from storefront.publish import SITE
from warehouse.connections import Connection, rows
from warehouse.workspace import Workspace

MOST_CANDIDATES = 3
_LEAST_LIKENESS = 70

_RACKETS = """
    select racket_id, racket_title, brand, path, brand_path, codes
    from catalogue.rackets
    inner join catalogue.page_addresses using (racket_id)
    left join (
        select racket_id, flatten(list(barcodes)) as codes
        from identity.resolutions inner join identity.listing_parts using (listing_id)
        group by racket_id
    ) using (racket_id)
    where kind = 'racket' and state = 'page'
    order by path
"""


@dataclass(frozen=True)
class Target:
    """As operator.redirects holds it."""

    target_path: str
    language: str | None = None
    racket_id: str | None = None


class Targets:
    """The pages of the last build, and whatever else the published site holds."""

    def __init__(self, workspace: Workspace, connection: Connection) -> None:
        settings = workspace.settings()
        self.site_url, self._site = settings.site.url, workspace.public / SITE
        self._editorial = read_editorial(workspace.root, settings)
        self._languages = self._editorial.languages
        written = read_written(workspace.public / DATABASE_FILE)
        self.rackets: dict[str, Target] = {}
        self.brands: dict[str, Target] = {}
        self._titles: dict[str, str] = {}
        self._named: defaultdict[str, set[Target]] = defaultdict(set)
        for racket in rows(connection, _RACKETS):
            key = racket["racket_id"]
            self.rackets[key] = target = Target(racket["path"], racket_id=key)
            self.brands[racket["brand"]] = brand = Target(racket["brand_path"])
            self._titles[key] = racket["racket_title"]
            self._named[slug(racket["brand"])].add(brand)
            for name in (racket["racket_title"], key, *(racket["codes"] or ())):
                self._named[slug(name)].add(target)
        self._slugs = {key: slug(title) for key, title in self._titles.items()}
        self._pages = {t.target_path: t for t in (*self.rackets.values(), *self.brands.values())}
        self._moves = dict(connection.execute("from public.old_addresses").fetchall())
        # What the published site has at these addresses only redirects, or says that it is gone.
        recorded = connection.execute(
            "select old_address from operator.redirects "
            "union select address from raw.published_addresses"
        ).fetchall()
        self._redirected = {file_at(self._site, old) for (old,) in recorded} - {
            file_at(self._site, page.address) for page in written
        }

    def named(self, text: str, old_url: str) -> Target:
        """A near miss is only suggested."""
        name = text.zfill(14) if text.isdigit() else slug(text)
        if not text.startswith(("/", "http")) and (found := self._named.get(name)):
            if len(found) > 1:
                addresses = sorted(self.address(target) for target in found)
                raise DeclinedError("Several rackets have that name or barcode.", *addresses)
            return next(iter(found))
        if " " not in text or "/" in text:
            address = self.address_in(text, old_url)
            for guess in (address, f"rackets/{address}", f"brands/{address}"):
                if target := self.at(guess):
                    return target
        nearest = self.nearest(text.rstrip("/").rpartition("/")[2])
        raise DeclinedError("Its target is no racket, brand or page of the site.", *nearest)

    def address_in(self, text: str, old_url: str) -> str:
        url = split(text)
        own_hosts = {"", host(split(self.site_url or text)), host(split(old_url))}
        if host(url) not in own_hosts:
            raise DeclinedError("Its target is on another site. Redirect it at your host.")
        if url.query:
            raise DeclinedError("Its target has a ?. Give a page's plain address.")
        return below_site(url, self.site_url)

    def at(self, address: str) -> Target | None:
        path, language = page_at(address, self._languages)
        path = self._moves.get(path) or path
        if ".." in path.split("/") or path in self._moves:
            return None
        language = language or self._languages[0]
        if page := self._editorial.pages.get(path):
            language = page.nearest(language, self._languages)
        elif path and path not in self._pages and not self._has_file(language.address(path)):
            return None
        code = language.code if language.prefix else None
        return replace(self._pages.get(path) or Target(path), language=code)

    def is_live(self, address: str) -> bool:
        """Whether the site answers there already."""
        path, language = page_at(address, self._languages)
        language = language or self._languages[0]
        page = self._editorial.pages.get(path)
        is_page = path in self._pages or path in self._moves or not path
        if is_page or (page and language.code in page.texts):
            own = file_at(self._site, language.address(path))
            if own == file_at(self._site, address):
                return True
        return self._has_file(address)

    def for_reader_of(self, address: str, target: Target) -> Target:
        """An old address under /es/ leads to the Spanish page, unless its target says otherwise."""
        language = page_at(address, self._languages)[1]
        if target.language or not language or target.target_path not in self._pages:
            return target
        return replace(target, language=language.code)

    def address(self, target: Target) -> str:
        in_language = {language.code: language for language in self._languages}
        language = in_language.get(target.language or "", self._languages[0])
        return "/" + language.address(target.target_path)

    def label(self, racket_id: str) -> str:
        """What to write for it in a table: its title, unless another racket shares that."""
        is_shared = len(self._named[self._slugs[racket_id]]) > 1
        return self.address(self.rackets[racket_id]) if is_shared else self._titles[racket_id]

    def nearest(self, words: str) -> list[str]:
        found = process.extract(
            slug(words[:200]),
            self._slugs,
            scorer=fuzz.ratio,
            limit=MOST_CANDIDATES,
            score_cutoff=_LEAST_LIKENESS,
        )
        return [self.label(racket_id) for _, _, racket_id in found]

    def _has_file(self, address: str) -> bool:
        file = file_at(self._site, address)
        return is_there(file) and file not in self._redirected
