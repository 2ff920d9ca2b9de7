import json

from desk.answers import Word, record_answer
from padelscout import daily
from tests.small_shop import add_settings


def test_a_withdrawn_page_is_named_once_with_its_reason(own_copy, cli, monkeypatch):
    sent = []
    monkeypatch.setattr(daily.reporting, "notify", lambda _, title, text: sent.append(text))
    monkeypatch.setattr(daily, "STEPS", [daily.steps.publish_site])
    add_settings(own_copy, '[notify]\nurls = ["json://127.0.0.1/unused"]')
    with own_copy.write() as connection:
        words = [Word("blipo", "noise"), Word("quuxo", "not_racket")]
        record_answer(connection, "Two words", words=words)

    built = cli("build", workspace=own_copy).out
    published = cli("daily", workspace=own_copy).out
    status = cli("status", workspace=own_copy).out
    assert "The next publish withdraws 1 page" in built
    assert "Withdrew 1 page" in published
    assert "The last publish withdrew 1 page" in status
    for text in (built, published, status, *sent):
        [line] = [line for line in text.splitlines() if "Head Radical Pro Quuxo 2024" in line]
        assert line.endswith("It is not a new, single padel racket.")
    facts = json.loads(cli("status", "--format", "json", workspace=own_copy).out)
    assert [page["path"] for page in facts["pages_withdrawn"]] == [
        "rackets/head-radical-pro-quuxo-2024/"
    ]

    # The page that only changed its name is not withdrawn: its old address leads on.
    moved = own_copy.public / "site/rackets/head-gravity-pro-blipo-2024/index.html"
    assert "head-gravity-pro-2024/" in moved.read_text()

    assert "Withdrew" not in cli("daily", workspace=own_copy).out
    assert "Quuxo" not in cli("status", workspace=own_copy).out
    assert len(sent) == 1
