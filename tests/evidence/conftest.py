import json
import shutil

import pytest

from padelscout.demo.web import Web
from tests.evidence import world as making
from warehouse.workspace import Workspace


@pytest.fixture(scope="session")
def world(made_once, new_workspace):
    """Every case, submitted. Shared, so only read it."""

    def make(folder):
        workspace = new_workspace(folder)
        making.stock(workspace)
        (folder / "claim_ids.json").write_text(json.dumps(making.submit_cases(workspace)))

    return Workspace(made_once("evidence", make))


@pytest.fixture
def world_copy(world, tmp_path):
    return Workspace(shutil.copytree(world.root, tmp_path / "world"))


@pytest.fixture
def web(monkeypatch):
    """What the commands and the desk reach, in place of the internet."""
    web = Web()
    # The desk's page first: it must import the real class before that is replaced.
    for name in ("desk.pages.evidence.Fetcher", "research.fetcher.Fetcher"):
        monkeypatch.setattr(name, web.fetcher)
    return web
