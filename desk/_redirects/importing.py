"""Decide where each old address of a file leads, or why that cannot be decided."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from desk._redirects.addresses import DeclinedError, old_address
from desk._redirects.matching import DOUBTS, Match, match_addresses
from desk._redirects.record import page_key, standing_redirects
from desk._redirects.targets import MOST_CANDIDATES, Target, Targets
from ingest._old_addresses import MOST_ADDRESSES, OldAddress
from warehouse.errors import PadelScoutError
from warehouse.workspace import Workspace

_LONGEST_CHAIN = 10


@dataclass(frozen=True)
class Redirect:
    address: str
    target: Target
    target_address: str
    # Found from the address's own words.
    is_matched: bool


@dataclass(frozen=True)
class Declined:
    row: OldAddress
    reason: str
    candidates: Sequence[str]


@dataclass
class Plan:
    new: list[Redirect] = field(default_factory=list)
    declined: list[Declined] = field(default_factory=list)
    # Those that lead there already, or are pages of the site.
    settled_count: int = 0


def plan_import(workspace: Workspace, rows: Sequence[OldAddress]) -> Plan:
    with workspace.read() as connection:
        standing, targets = standing_redirects(connection), Targets(workspace, connection)
    plan, reasons = Plan(), dict[OldAddress, DeclinedError]()
    # By page: /old and /old/ are one, and a file may give both.
    given: defaultdict[str, dict[OldAddress, str]] = defaultdict(dict)
    for row in rows:
        try:
            address = old_address(row.old, targets.site_url)
            given[page_key(address)][row] = address
        except DeclinedError as error:
            reasons[row] = error
    unaimed = [
        next(iter(twins.values())) for twins in given.values() if not any(row.new for row in twins)
    ]
    judge = _Judge(targets, standing, given, match_addresses(workspace, unaimed))
    for key, twins in given.items():
        address = next(iter(twins.values()))
        try:
            target = judge.target_of(key)
        except DeclinedError as error:
            reasons |= dict.fromkeys(twins, error)
            continue
        if target is None or target == standing.get(key, (None, None))[1]:
            plan.settled_count += 1
        else:
            is_matched = not any(row.new for row in twins)
            # One spelling of a page stays in the record, so that a new target replaces the old.
            address = standing[key][0] if key in standing else address
            plan.new.append(Redirect(address, target, targets.address(target), is_matched))
    plan.declined = [
        Declined(row, str(reasons[row]), reasons[row].candidates[:MOST_CANDIDATES])
        for row in dict.fromkeys(rows)
        if row in reasons
    ]
    if len(standing.keys() | {page_key(each.address) for each in plan.new}) > MOST_ADDRESSES:
        raise PadelScoutError(
            f"A site keeps at most {MOST_ADDRESSES:,} old addresses, and has {len(standing):,}. "
            "Nothing was saved. Import fewer, or use `padelscout redirects remove`."
        )
    return plan


@dataclass(frozen=True)
class _Judge:
    targets: Targets
    standing: Mapping[str, tuple[str, Target | None]]
    given: Mapping[str, Mapping[OldAddress, str]]
    matches: Mapping[str, Match]

    def target_of(self, key: str, passed: tuple[str, ...] = ()) -> Target | None:
        """None where there is nothing to do. `passed` are the old addresses that lead to this."""
        twins = self.given[key]
        address = next(iter(twins.values()))
        aimed = {row.new: row for row in twins if row.new}
        if self.targets.is_live(address):
            page = self.targets.at(address)
            if any(self.targets.named(row.new, row.old) != page for row in aimed.values()):
                raise DeclinedError("It is a page of the site, and a redirect never replaces one.")
            return None
        if not aimed:
            # A match never overrules what was imported before.
            return None if key in self.standing else self._matched(address)
        found = {self._named(row, (*passed, key)) for row in aimed.values()}
        if len(found) > 1:
            raise DeclinedError("The file gives it several targets. Keep one.")
        target = found.pop()
        is_address = any("/" in new for new in aimed)
        return target if is_address else self.targets.for_reader_of(address, target)

    def _named(self, row: OldAddress, passed: tuple[str, ...]) -> Target:
        """A target that is itself an old address stands for the page that it leads to."""
        try:
            return self.targets.named(row.new, row.old)
        except DeclinedError:
            if "/" not in row.new:
                raise
            key = page_key(self.targets.address_in(row.new, row.old))
            if key in passed or len(passed) > _LONGEST_CHAIN:
                raise DeclinedError("Its targets lead round in a circle, and to no page.") from None
            if key in self.given and (target := self.target_of(key, passed)):
                return target
            if key in self.standing and (target := self.standing[key][1]):
                return target
            raise

    def _matched(self, address: str) -> Target:
        match = self.matches[address]
        if match.racket_id:
            return self.targets.for_reader_of(address, self.targets.rackets[match.racket_id])
        if match.verdict == "brand" and match.brand in self.targets.brands:
            return self.targets.for_reader_of(address, self.targets.brands[match.brand])
        near = [*map(self.targets.label, match.near_ids), *self.targets.nearest(match.title)]
        raise DeclinedError(
            DOUBTS.get(match.verdict, DOUBTS["no_such_model"]), *dict.fromkeys(near)
        )
