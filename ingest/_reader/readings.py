"""What the reader gives. A place counts characters from 0, and an end is one past the last."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Mention:
    """An attribute and its value, with what surrounds them."""

    claim_type: str
    attribute: str
    value: str
    starts_at: int
    ends_at: int
    quote_starts_at: int
    quote_ends_at: int
    # The names that it is said of. None is the text's own racket, and empty is no one racket.
    name_numbers: list[int] | None
    # Said outright. Any other can confirm a claim, and is too loose to propose one.
    is_plain: bool
    # In a table's row, or after a label and a colon.
    is_labelled: bool
    is_negated: bool
    is_compared: bool
    is_supposed: bool
    is_hedged: bool
    is_hearsay: bool
    is_general: bool
    is_of_another_thing: bool
    is_one_of_two: bool
    is_measured: bool


@dataclass(frozen=True)
class Name:
    """Words that may name a racket, with the brands under which to read them."""

    title: str
    brands: list[str]
    line_number: int
    # In the page's title or its main heading.
    is_headline: bool
    # It is the subject of a heading below the main one.
    is_leading: bool
    # False where it may be a technology's name.
    is_certain: bool
    # It is only a yardstick, as in "softer than the Luna".
    is_compared: bool = False


@dataclass(frozen=True)
class Passage:
    """A sentence that is long enough to show that one page copied another."""

    starts_at: int
    ends_at: int
    fingerprint: int


@dataclass
class Reading:
    names: list[Name] = field(default_factory=list)
    mentions: list[Mention] = field(default_factory=list)
    passages: list[Passage] = field(default_factory=list)
    sentence_starts: list[int] = field(default_factory=list)
    brands: list[str] = field(default_factory=list)
    # The attributes that it names, whatever it says of them.
    attributes: list[str] = field(default_factory=list)
    # The year in a row such as "Season: 2026".
    season: int | None = None
    # A list or a comparison has a subject for each section, and none of its own.
    is_list: bool = False
    addresses_a_model: bool = False
