"""The sample operator's own page, note and redirects."""

from padelscout.demo.market.cases import CASES
from padelscout.demo.stage import Demo, racket_id
from warehouse.workspace import Workspace

_PAGES = {
    "about.md": """\
# About this site

This is a sample page, written in Markdown. Replace it with your own.

## Where to start

| To | Go to |
|---|---|
| choose a racket | [the finder](/) |
| see what has become cheaper | [the price drops](/drops/) |
| learn how prices are judged | [how we decide](/method/) |
""",
    "about.es.md": """\
# Sobre esta web

Esta es una página de ejemplo, escrita en Markdown. Cámbiala por las tuyas.

## Por dónde empezar

| Para | Ve a |
|---|---|
| elegir una pala | [el buscador](/) |
| ver qué ha bajado de precio | [las bajadas](/drops/) |
| saber cómo valoramos los precios | [cómo decidimos](/method/) |
""",
}
_NOTES = {
    ".md": "This is a sample note. One shop sold this racket under **another name**.\n",
    ".es.md": "Esta es una nota de ejemplo. Una tienda vendía esta pala con **otro nombre**.\n",
}


def write_samples(workspace: Workspace) -> None:
    """After a build, as the note and a redirect name a racket. The next publish shows them."""
    noted = racket_id(workspace, CASES["merged"])
    with workspace.read() as connection:
        query = "select path from public.rackets where racket_id = ?"
        [(path,)] = connection.execute(query, [noted]).fetchall()
    slug = path.split("/")[1]
    files = {
        **{f"pages/{name}": text for name, text in _PAGES.items()},
        **{f"notes/{slug}{ending}": text for ending, text in _NOTES.items()},
        "old-site.csv": f"old,new\n/reviews/{slug}.html,{path}\n/marcas/altavo.php,Altavo\n",
    }
    for name, text in files.items():
        (workspace.root / name).parent.mkdir(exist_ok=True)
        (workspace.root / name).write_text(text, encoding="utf-8")
    Demo(workspace).run("redirects", "import", workspace.root / "old-site.csv")
