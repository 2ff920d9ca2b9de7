"""The operator's files, as people write and save them."""

import tomllib

import pytest

from storefront._editorial import read_editorial, read_editorial_if_sound
from warehouse.errors import PadelScoutError
from warehouse.workspace import Workspace

SPANISH = "# ¿Quiénes somos?\n\nAnálisis de palas de pádel por 99 €, “sin más”.\n"


def write(workspace, files, site='languages = ["en", "es"]'):
    workspace.settings_file.write_text(f"[site]\n{site}\n")
    for name, text in files.items():
        (workspace.root / name).parent.mkdir(parents=True, exist_ok=True)
        (workspace.root / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return read_editorial(workspace.root, workspace.settings())


def spanish_html(workspace, markdown):
    files = {"pages/a.es.md": f"# A\n\n{markdown}", "pages/legal.md": "# L", "static/pista.png": ""}
    site = 'languages = ["en", "es"]\nurl = "https://host.example/padel/"'
    editorial = write(workspace, files, site)
    return editorial.html(editorial.pages["a/"].texts["es"], editorial.languages[1], "../../")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_a_page_reads_the_same_however_it_was_saved(workspace, encoding, line_end):
    saved = SPANISH.replace("\n", line_end).encode(encoding)
    page = write(workspace, {"pages/Quiénes Somos.ES.md": saved}).pages["quienes-somos/"]
    document = page.texts["es"].document
    assert document.title == "¿Quiénes somos?"
    assert document.description == "Análisis de palas de pádel por 99 €, “sin más”."


def test_drafts_comments_and_spanish_front_matter(workspace):
    front = '---\n# Made by a tool\ntitle: "¿Quiénes somos?"\n---\n'
    files = {
        "pages/us.es.md": f"{front}<!-- private -->\n\nHola.\n\n## Equipo",
        "pages/later.md": "---\ndraft: true\n---\n# Later",
    }
    [page] = write(workspace, files, 'languages = ["en", "es-MX"]').pages.values()
    document = page.texts["es-MX"].document
    assert (document.title, document.description) == ("¿Quiénes somos?", "Hola.")
    assert document.html(str) == '<p>Hola.</p>\n<h2 id="equipo">Equipo</h2>\n'


def test_a_file_whose_language_changes_with_the_first_is_named(workspace):
    files = {"pages/legal.md": "# Legal", "pages/us.es.md": "# Nosotros", "notes/nox.md": "Hi."}
    editorial = write(workspace, files, 'languages = ["es", "en"]')
    assert [line.split()[0] for line in editorial.relabelled("en")] == [
        "pages/legal.md",
        "notes/nox.md",
    ]
    assert editorial.relabelled("es") == editorial.relabelled(None) == []


def test_a_half_written_page_holds_up_no_rollback(workspace):
    with pytest.raises(PadelScoutError, match="is empty"):
        write(workspace, {"pages/todo.md": ""})
    assert read_editorial_if_sound(workspace.root, workspace.settings()).pages == {}


def test_front_matter_gives_the_title_and_the_description(workspace):
    text = '---\ntitle: "Us: a story"\ndescription: Who we are\nlayout: page\n---\n## First\n\nHi.'
    document = write(workspace, {"pages/us.md": text}).pages["us/"].texts["en"].document
    assert (document.title, document.description) == ("Us: a story", "Who we are")
    assert document.html(str) == '<h2 id="first">First</h2>\n<p>Hi.</p>\n'


@pytest.mark.parametrize(
    ("link", "href"),
    [
        ("/", "../../es/"),
        ("legal.md#Más-Datos", "../../legal/#mas-datos"),
        ("/?q=nox#results", "../../es/?q=nox#results"),
        ("/drops", "../../es/bajadas/"),
        ("/padel/drops/", "../../es/bajadas/"),
        ("../rackets/nox-at10/", "../../es/palas/nox-at10/"),
        ("/es/palas/nox-at10/", "../../es/palas/nox-at10/"),
        ("a.md", "../../es/a/"),
        ("legal.md#cookies", "../../legal/#cookies"),
        ("../static/pista.png", "../../pista.png"),
        ("#Más-datos", "#mas-datos"),
        ("mailto:a@host.example", "mailto:a@host.example"),
    ],
)
def test_a_link_leads_to_the_page_in_the_readers_language(workspace, link, href):
    assert spanish_html(workspace, f"[x]({link})") == f'<p><a href="{href}">x</a></p>\n'


@pytest.mark.parametrize(
    "markdown",
    [
        "<script>alert(1)</script>",
        "<img src=x onerror=alert(1)>",
        "[x](javascript:alert(1))",
        "[x](JaVa&#115;cript:alert(1))",
        "<vbscript:x>",
        "![x](data:image/png;base64,AAAA)",
    ],
)
def test_html_and_unsafe_links_stay_text(workspace, markdown):
    assert spanish_html(workspace, markdown).count("<") == 2


def test_a_picture_from_elsewhere_is_only_linked(workspace):
    html = spanish_html(workspace, "![<b>](https://other.example/a.png) ![Pista](pista.png)")
    assert html == (
        '<p><a href="https://other.example/a.png">&lt;b&gt;</a> '
        '<img src="../../pista.png" alt="Pista"></p>\n'
    )


def test_no_rank_of_heading_is_skipped_and_no_id_repeats(workspace):
    assert spanish_html(workspace, "#### Main\n###### B\n##\n# B\n### C").split("\n")[:-1] == [
        '<h2 id="main-1">Main</h2>',
        '<h3 id="b">B</h3>',
        '<h2 id="b-1">B</h2>',
        '<h3 id="c">C</h3>',
    ]


def test_the_footer_reaches_a_page_that_is_in_another_language(workspace):
    files = {"pages/legal.md": "# Imprint", "pages/club.es.md": "# El club", "pages/a/b.md": "# B"}
    footers = write(workspace, files | {"pages/_draft.md": "", "pages/.DS_Store": ""}).footers
    assert footers["es"] == [
        ("es/club/", "El club", "es", "es", ""),
        ("legal/", "Aviso legal", "es", "en", "(en inglés)"),
    ]
    assert footers["en"][0] == ("es/club/", "El club", "es", "es", "(in Spanish)")


def test_a_file_with_no_language_is_english_beside_the_first_languages_own(workspace):
    files = {"pages/a.md": "# Us", "pages/a.es.md": "# Nosotros", "pages/b.md": "# Aviso"}
    pages = write(workspace, files, 'languages = ["es", "en"]').pages
    assert {code: text.file for code, text in pages["a/"].texts.items()} == {
        "es": "pages/a.es.md",
        "en": "pages/a.md",
    }
    assert list(pages["b/"].texts) == ["es"]


@pytest.mark.parametrize(
    ("files", "said"),
    [
        ({"pages/drops.md": "# A"}, "keeps drops/ for itself. Give it another name"),
        ({"pages/Palas.md": "# A"}, "keeps palas/ for itself"),
        ({"pages/es/about.md": "# A"}, "keeps es/ for itself"),
        ({"pages/a.md": "No heading."}, "pages/a.md has no title"),
        ({"pages/a.md": "# A", "pages/a.en.md": "# A"}, "has the name and language of"),
        ({"pages/a.md": "# A\n" + "x" * 100_000}, "over 100,000 characters"),
        ({"pages/a.md": b"PK\x03\x04\x00\x81\x8d" * 9}, "is not plain text"),
        ({f"pages/p{n}.md": "# A" for n in range(21)}, "footer holds 20 pages"),
    ],
)
def test_a_page_that_cannot_be_published_stops_with_its_mend(workspace, files, said):
    with pytest.raises(PadelScoutError, match=said):
        write(workspace, files)


def test_a_backup_holds_the_operators_files(workspace, cli, tmp_path):
    files = {
        "pages/about.es.md": SPANISH,
        "notes/nox.md": "Good.",
        "words/es.toml": '[offers]\nheading = "Dónde"',
        "static/a.svg": "<svg/>",
    }
    write(workspace, files)
    assert cli("backup", tmp_path / "b.zip", workspace=workspace).status == 0
    assert cli("restore", tmp_path / "b.zip", tmp_path / "back").status == 0
    assert {name: (tmp_path / "back" / name).read_text("utf-8") for name in files} == files


def test_words_are_printed_in_and_outside_a_workspace(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert tomllib.loads(cli("words").out)["editorial"]["note"] == "Editor's note"
    assert "is no language's code" in cli("words", "spanish").err

    workspace = Workspace.create(tmp_path)
    write(workspace, {"words/es.toml": '[editorial]\nnote = "Opinión"'}, 'languages = ["es"]')
    printed = cli("words").out
    assert tomllib.loads(printed)["editorial"]["note"] == "Opinión"
    assert printed == cli("words", "ES").out
    # As the shell leaves it when it starts `padelscout words fr > words/fr.toml`.
    (tmp_path / "words/fr.toml").touch()
    french = write(workspace, {"words/fr.toml": cli("words", "fr").out}, 'languages = ["fr"]')
    assert french.languages[0].say("editorial.note") == "Editor's note"
