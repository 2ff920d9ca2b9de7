"""A snippet goes into every page, so one that was pasted in part would break them all."""

import re

_WHOLE_ELEMENT = re.compile(
    r"""\s*(?:
        <!--.*?-->
        | <(?:meta|link)\b(?:"[^"]*"|'[^']*'|[^<>"'])*>
        | <(script|style|noscript)\b.*?</\1\s*>
    )""",
    re.IGNORECASE | re.DOTALL | re.VERBOSE,
)


def require_head_elements(snippet: str) -> None:
    end = 0
    while element := _WHOLE_ELEMENT.match(snippet, end):
        end = element.end()
    if rest := snippet[end:].lstrip():
        line = snippet.count("\n", 0, len(snippet) - len(rest)) + 1
        raise ValueError(
            f"its line {line} does not start a whole <script>, <meta>, <link>, <style> or "
            "<noscript>. Paste all of the snippet, with its closing tags, between ''' and '''"
        )
