"""Pages at an old site's addresses, and the same redirects as rules for a host."""

import errno
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any
from urllib.parse import quote, urlsplit

from storefront._editorial.addresses import file_at, is_there
from warehouse.wording import counted

if TYPE_CHECKING:
    from storefront.pages import Pages

RULES_FILE = "_redirects"
# Cloudflare takes no more, and refuses a longer line.
_MOST_RULES, _LONGEST_RULE = 2_000, 1_000
# What a name can cause. Any other error is the disk's, and stops the publish.
_NAME_ERRORS = (errno.EEXIST, errno.ENOTDIR, errno.EISDIR, errno.ENAMETOOLONG, errno.EINVAL)
_MOST_NAMED = 3

Row = Mapping[str, Any]


def write_redirects(in_language: Mapping[str, "Pages"], site: Path) -> Iterator[str]:
    """After every page and file, so that they take only free addresses. Yields remarks."""
    first = next(iter(in_language.values()))
    rows = sorted(first.catalogue.rows("redirects"), key=lambda row: row["position"])
    by_file = {file_at(site, row["old_address"]): row for row in rows}
    taken = {file for file in by_file if is_there(file)}

    def pages_of(row: Row) -> "Pages":
        return in_language.get(row["language"], first)

    def target_file(row: Row) -> Path:
        return file_at(site, pages_of(row).language.address(row["target_path"]))

    # Every target is looked for before any page is written, so that none is itself a redirect.
    ends = {file: _follow(row, by_file, target_file) for file, row in by_file.items()}
    render = cache(_render)
    base, rules = urlsplit(first.settings.site.url or "/").path, list[str]()
    in_use, dead = [], []
    for file, row in by_file.items():
        address, end = row["old_address"], ends[file]
        if end is None and file not in taken:
            dead.append(address)
            continue
        root = "../" * (len(file.relative_to(site).parts) - 1) or "./"
        if not end or not _write_new(file, render(pages_of(end), end["target_path"], root)):
            in_use.append(address)
        elif end["target_path"] is not None:
            target = pages_of(end).language.address(end["target_path"])
            rules.append(f"{base}{_quoted(address)} {base}{_quoted(target)} 301")
    if in_use:
        yield _remark(in_use, "the site now has a page or a file there")
    if dead:
        yield _remark(dead, "the page that it led to is gone")
    yield from _write_rules(site / RULES_FILE, rules)


def _follow(
    row: Row, by_file: Mapping[Path, Row], target_file: Callable[[Row], Path]
) -> Row | None:
    """A target may have gone since, and been given a redirect of its own."""
    for _ in range(10):
        if row["target_path"] is None or is_there(file := target_file(row)):
            return row
        if file not in by_file:
            break
        row = by_file[file]
    return None


def _render(pages: "Pages", target: str | None, root: str) -> str:
    template = "withdrawn.html" if target is None else "moved.html"
    return pages.render(template, target or "", root=root, target=target, translations={})


def _write_new(file: Path, page: str) -> bool:
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        with file.open("xb") as stream:
            stream.write(page.encode())
    except UnicodeEncodeError:
        # This machine's names of files are not UTF-8.
        return False
    except OSError as error:
        if error.errno not in _NAME_ERRORS:
            raise
        return False
    return True


def _quoted(address: str) -> str:
    return quote(address, safe="/~!$&'()+,;=@")


def _write_rules(file: Path, rules: list[str]) -> Iterator[str]:
    """The operator's own rules, from static/, go last: Cloudflare wants patterns at the end."""
    if not rules:
        return
    own = file.read_bytes() if file.is_file() else b""
    claimed = {
        line.split()[0] for line in own.decode(errors="replace").splitlines() if line.split()
    }
    rules = [r for r in rules if len(r) <= _LONGEST_RULE and r.split()[0] not in claimed]
    room = max(_MOST_RULES - len(claimed), 0)
    file.write_bytes("".join(f"{rule}\n" for rule in rules[:room]).encode() + own)
    if left_out := len(rules[room:]):
        yield (
            f"{RULES_FILE} is full at {_MOST_RULES:,} rules, so the last "
            f"{counted(left_out, 'old address', 'old addresses')} redirect by their pages alone."
        )


def _remark(addresses: list[str], why: str) -> str:
    named = ", ".join(f"/{address}" for address in addresses[:_MOST_NAMED])
    more = f" and {len(addresses) - _MOST_NAMED:,} more" if addresses[_MOST_NAMED:] else ""
    return (
        f"No redirect was written for {named}{more}, as {why}. Import another target, or use "
        "`padelscout redirects remove`."
    )
