"""The open questions, most valuable first."""

from collections import Counter
from dataclasses import asdict, dataclass
from urllib.parse import urlencode

from starlette.responses import Response

from desk._categories import open_categories
from desk.questions import Question, open_questions
from desk.visit import Visit, get

_PAGE_SIZE = 50
_MOST_CATEGORIES = 5
_TABS = {
    "": "Open",
    "category": "Categories",
    "listing": "Listings",
    "duplicate": "Likely duplicates",
    "skipped": "Skipped",
}


@dataclass(frozen=True)
class Selection:
    """The part of the queue that the operator is working through. Links carry it along."""

    tab: str = ""
    brand: str = ""

    @classmethod
    def of(cls, visit: Visit) -> "Selection":
        tab = visit.query.get("tab", "")
        return cls(tab if tab in _TABS else "", visit.query.get("brand", ""))

    def pick(self, questions: list[Question]) -> list[Question]:
        return [
            question
            for question in questions
            if question.is_skipped == (self.tab == "skipped")
            and self.tab in ("", "skipped", question.topic)
            and self.brand in ("", question.brand)
        ]

    def link(self, question_id: str = "", **more: object) -> str:
        query = urlencode({key: value for key, value in (asdict(self) | more).items() if value})
        return "/queue" + (f"/{question_id}" if question_id else "") + (query and f"?{query}")


def show(visit: Visit) -> Response:
    with visit.read() as connection:
        questions = open_questions(connection)
        categories = open_categories(connection)
    selection = Selection.of(visit)
    if selection.brand or selection.tab not in ("", "category"):
        categories = []
    # Open categories have a table of their own, above the rest.
    picked = [
        question
        for question in selection.pick(questions)
        if question.topic != "category" or question.is_skipped
    ]
    brands = Counter(question.brand for question in questions if question.brand)
    return visit.render(
        "queue.html",
        selection=selection,
        tabs=[
            (tab, label, len(Selection(tab, selection.brand).pick(questions)))
            for tab, label in _TABS.items()
        ],
        brands=sorted(brands.items()),
        questions=picked if visit.query.get("all") else picked[:_PAGE_SIZE],
        total=len(picked),
        categories=categories if selection.tab else categories[:_MOST_CATEGORIES],
        category_count=len(categories),
    )


ROUTES = [get("/queue", show)]
