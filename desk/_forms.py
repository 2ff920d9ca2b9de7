"""Put a refused form back on its page, as it was sent, with the reason above it.

The page's HTML is amended after it is rendered, so that no template has to provide for an error.
"""

from urllib.parse import unquote, urlsplit

from selectolax.lexbor import LexborHTMLParser, LexborNode
from starlette.datastructures import ImmutableMultiDict

Fields = ImmutableMultiDict[str, str]

# base.html puts the reason under the heading, where it stays if the form has left the page.
_ERROR_ID = "form-error"


def put_back(page: str, method: str, path: str, sent: Fields) -> str | None:
    """None if the page no longer has the form that sent these fields to `path`."""
    document = LexborHTMLParser(page)
    forms = [form for form in document.css("main form") if _sent_by(form, method, path, sent)]
    if not forms:
        return None
    # Two forms of a page may share an address, and differ in their fields.
    form = max(forms, key=lambda each: len(_names(document, each) & sent.keys()))
    for control in _controls(document, form):
        _fill(control, sent.getlist(control.attributes.get("name") or ""))
    if error := document.css_first(f"#{_ERROR_ID}"):
        form.attrs["aria-describedby"] = _ERROR_ID
        _anchor(form).insert_before(error)
        error.decompose()
    for other in document.css(f"[autofocus]:not(#{_ERROR_ID})"):
        del other.attrs["autofocus"]
    return document.html


def _sent_by(form: LexborNode, method: str, path: str, sent: Fields) -> bool:
    """Hidden fields say what a form is about, so ticks never land on another question's form."""
    action = unquote(urlsplit(form.attributes.get("action") or "").path)
    hidden = (field.attributes for field in form.css("input[type=hidden]"))
    return (
        action == path
        and (form.attributes.get("method") or "get").upper() == method
        and all(
            (field.get("value") or "") in sent.getlist(name)
            for field in hidden
            # `seen` and `then` only date the page, and any answer since has changed them.
            if (name := field.get("name") or "") in sent and name not in ("seen", "then")
        )
    )


def _controls(document: LexborHTMLParser, form: LexborNode) -> list[LexborNode]:
    outside = [each for each in document.css("[form]") if each.attributes["form"] == form.id]
    return [*form.css("[name]:not([form])"), *outside]


def _names(document: LexborHTMLParser, form: LexborNode) -> set[str]:
    return {control.attributes.get("name") or "" for control in _controls(document, form)}


def _fill(control: LexborNode, values: list[str]) -> None:
    kind = control.attributes.get("type")
    if kind in ("checkbox", "radio"):
        _set_flag(control, "checked", control.attributes.get("value", "on") in values)
    elif not values or kind == "hidden":
        return
    elif control.tag == "input":
        control.attrs["value"] = values[0]
    elif control.tag == "select":
        for option in control.css("option"):
            value = option.attributes.get("value", option.text(strip=True)) or ""
            _set_flag(option, "selected", value in values)
    elif control.tag == "textarea":
        control.inner_html = " "
        if blank := control.child:
            blank.replace_with(values[0])


def _set_flag(node: LexborNode, name: str, is_set: bool) -> None:
    if is_set:
        node.attrs[name] = name
    elif name in node.attributes:
        del node.attrs[name]


def _anchor(form: LexborNode) -> LexborNode:
    """The reason goes before this: the form, or the row or the grid that it is a cell of."""
    anchor, parent = form, form.parent
    while parent and parent.tag != "main":
        if parent.tag == "details":
            _set_flag(parent, "open", True)
        elif {"columns", "toolbar", "heading", "table", "banner"} & set(
            (parent.attributes.get("class") or "").split()
        ):
            anchor = parent
        parent = parent.parent
    return anchor
