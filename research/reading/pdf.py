"""The text of a PDF, such as a maker's catalogue or a laboratory's report."""

import io
import logging
from dataclasses import replace

from pypdf import PdfReader

from research.pages import Page, normalise, normalise_lines, unwrap

MAX_PAGES = 80

logging.getLogger("pypdf").setLevel(logging.CRITICAL)


def read_pdf(page: Page, body: bytes) -> Page:
    try:
        reader = PdfReader(io.BytesIO(body))
        text = "\n".join(leaf.extract_text() for leaf in reader.pages[:MAX_PAGES])
        title = str(reader.metadata.title or "") if reader.metadata else ""
    except Exception:  # A damaged file makes pypdf raise almost anything.
        detail = "The PDF is damaged or locked."
        return replace(page, status="unreadable", cause="pdf", detail=detail)
    if not text.strip():
        detail = "The PDF has no text layer; it may be a scan."
        return replace(page, status="unreadable", cause="pdf", detail=detail)
    if len(reader.pages) > MAX_PAGES:
        detail = f"Only its first {MAX_PAGES} pages were read."
        page = replace(page, cause="cut_short", detail=detail)
    try:
        created = reader.metadata.creation_date if reader.metadata else None
    except (ValueError, TypeError):
        created = None
    return replace(
        page,
        title=normalise(title),
        text=normalise_lines(unwrap(text)),
        page_date=created.date() if created else None,
    )
