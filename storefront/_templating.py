"""Jinja, set up for thousands of pages. None of its shortcuts changes a page.

Each template is compiled once for all languages, and can be kept compiled between runs.
"""

import operator
import re
from collections.abc import Callable, Iterable, Mapping, MutableMapping
from functools import lru_cache
from pathlib import Path
from types import CodeType
from typing import Any, NoReturn

import jinja2
from jinja2 import nodes
from jinja2.compiler import CodeGenerator, Frame
from markupsafe import Markup, escape

COMPACT_JSON: dict[str, Any] = {"separators": (",", ":"), "ensure_ascii": False}

_FOLDER = Path(__file__).parent / "templates"
_ABSENT = object()
# By the template's name.
_compiled: dict[str, CodeType] = {}


def environment(
    filters: Mapping[str, Callable[..., Any]], cache_folder: Path | None = None
) -> jinja2.Environment:
    """With a `cache_folder`, the next run need not compile the templates again."""
    templates = _Environment(
        loader=_Loader(filters, cache_folder),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        auto_reload=False,
        cache_size=-1,
    )
    templates.filters.update(filters)
    templates.policies["json.dumps_kwargs"] = COMPACT_JSON
    return templates


class _Loader(jinja2.BaseLoader):
    def __init__(self, filter_names: Iterable[str], cache_folder: Path | None) -> None:
        self._cache_folder = cache_folder
        self._compiler = _Environment(autoescape=True, trim_blocks=True)
        # Jinja works out a filter of a constant as it compiles, which would fix the language.
        self._compiler.filters.update(dict.fromkeys(filter_names, _not_while_compiling))
        self._compiler.policies["json.dumps_kwargs"] = COMPACT_JSON

    def load(
        self,
        environment: jinja2.Environment,
        name: str,
        globals: MutableMapping[str, Any] | None = None,
    ) -> jinja2.Template:
        if name not in _compiled:
            _compiled[name] = self._compile(name)
        return jinja2.Template.from_code(environment, _compiled[name], globals or {})

    def _compile(self, name: str) -> CodeType:
        file = _FOLDER / name
        # Templates are indented for their readers, which would add a tenth to every page.
        source = re.sub(r"^\s+", "", file.read_text(encoding="utf-8"), flags=re.MULTILINE)
        if not self._cache_folder:
            return self._compiler.compile(source, name, str(file))
        self._cache_folder.mkdir(parents=True, exist_ok=True)
        cache = jinja2.FileSystemBytecodeCache(str(self._cache_folder))
        # The compiled code depends on Jinja and on this module, as well as on the template.
        inputs = jinja2.__version__ + Path(__file__).read_text(encoding="utf-8") + source
        kept = cache.get_bucket(self._compiler, name, None, inputs)
        if kept.code is None:
            kept.code = self._compiler.compile(source, name, str(file))
            cache.set_bucket(kept)
        return kept.code


def _not_while_compiling(*_arguments: object, **_named: object) -> NoReturn:
    raise nodes.Impossible


class _CodeGenerator(CodeGenerator):
    """Writes the Python that a template compiles to."""

    def visit_Template(self, node: nodes.Template, frame: Frame | None = None) -> None:
        super().visit_Template(node, frame)
        self.writeline("escape, call = environment.escape, environment.call")

    def visit_Call(self, node: nodes.Call, frame: Frame, forward_caller: bool = False) -> None:
        """A plain call. Jinja would ask each function whether it wants the template's context.

        So `pass_context` works for a filter here, but not for a function.
        """
        self.write("call(")
        self.visit(node.node, frame)
        self.signature(node, frame, {"caller": "caller"} if forward_caller else None)
        self.write(")")


_escape_text = lru_cache(maxsize=20_000)(escape)


class _Environment(jinja2.Environment):
    code_generator_class = _CodeGenerator
    call: Any = operator.call

    @staticmethod
    def escape(value: object) -> str:
        """As MarkupSafe's, but it remembers: pages repeat most of their words."""
        if type(value) is str:
            return _escape_text(value)
        if type(value) is Markup:
            return value
        return str(value) if type(value) in (int, float) else escape(value)

    def getattr(self, obj: Any, attribute: str) -> Any:
        """As Jinja's, which raises and catches an error for each key of a dictionary."""
        found = getattr(obj, attribute, _ABSENT)
        return self.getitem(obj, attribute) if found is _ABSENT else found

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Jinja's is a ChainMap, which is slow to copy for each page and each include."""
        return {**self.globals, **(d or {})}
