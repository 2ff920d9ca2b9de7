import socket
import subprocess
import sys

import pytest

from desk.app import NAVIGATION, ROUTES


@pytest.fixture
def desk(open_desk, workspace):
    return open_desk(workspace)


def test_before_any_build_every_page_offers_one(desk):
    for _, path in NAVIGATION:
        assert "Build now" in desk.get(path).text, path


@pytest.mark.parametrize(("event", "told"), [("started", "did not finish"), ("failed", "failed")])
def test_a_build_that_did_not_pass_is_named(desk, workspace, event, told):
    with workspace.write() as connection:
        connection.execute("insert into raw.build_events values (1, 'b', ?, now())", [event])
    reply = desk.get("/")
    assert reply.status_code == 503
    assert f"The last build {told}" in reply.text


def test_it_holds_no_lock_and_names_who_does(desk, workspace):
    desk.get("/")
    hold = "import duckdb, sys; held = duckdb.connect(sys.argv[1]); print(flush=True); input()"
    with subprocess.Popen(
        [sys.executable, "-c", hold, workspace.database],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
    ) as holder:
        assert holder.stdout.readline()
        reply = desk.get("/")
        holder.communicate(b"\n")
    assert reply.status_code == 503
    assert f"process {holder.pid}" in reply.text


@pytest.mark.parametrize("host", ["shop.example", "localhost.shop.example", "localhost:1@x", ""])
def test_another_host_name_is_refused(desk, host):
    reply = desk.get("/", headers={"Host": host})
    assert reply.status_code == 403
    assert desk.token not in reply.text


def test_every_change_needs_the_desks_origin_and_its_token(desk):
    token = desk.token
    forgeries = [
        ({"Origin": "https://shop.example"}, token),
        ({"Origin": "http://127.0.0.1:1"}, token),
        ({"Origin": "null"}, token),
        ({}, token),
        ({"Origin": desk.url}, ""),
        ({"Origin": desk.url}, "gü€ss"),
    ]
    for route in (route for route in ROUTES if "POST" in route.methods):
        path = route.path_format.format_map(dict.fromkeys(route.param_convertors, 1))
        for headers, guess in forgeries:
            assert desk.post(path, headers=headers, data={"token": guess}).status_code == 403, path


def test_another_site_may_link_to_the_desk_but_not_load_it_unseen(desk):
    for destination, status in (("document", 200), ("image", 403), ("iframe", 403)):
        headers = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": destination}
        assert desk.get("/history", headers=headers).status_code == status


def test_only_pictures_in_the_static_folder_are_served(desk, workspace):
    (workspace.root / "static").mkdir(exist_ok=True)
    for name in ("static/a b.png", "static/page.html", "outside.png"):
        (workspace.root / name).write_text("picture")
    assert desk.get("/photos/a%20b.png").text == "picture"
    for path in ("page.html", "%2e%2e/outside.png", f"{workspace.root}/outside.png", "%00.png"):
        assert desk.get(f"/photos/{path}").status_code == 404, path


def test_a_failed_build_is_shown_and_the_history_still_works(desk, workspace):
    workspace.settings_file.write_text("currency = euros")
    page = desk.submit("/apply")
    while "Applying your answers" in page.text:
        page = desk.get("/apply")
    assert "The build failed" in page.text
    assert "is not valid TOML" in page.text
    assert desk.get("/history").status_code == 200


def test_pages_may_not_be_framed_or_run_inline_script(desk):
    policy = desk.get("/nowhere").headers["Content-Security-Policy"]
    assert "frame-ancestors 'none'" in policy
    assert "script-src 'self';" in policy


@pytest.mark.parametrize("back", ["https://shop.example", "//shop.example", "/\\shop.example"])
def test_a_redirect_stays_on_the_desk(desk, back):
    reply = desk.get("/apply", params={"back": back}, follow_redirects=False)
    assert reply.headers["Location"] == "/"


def test_a_port_in_use_is_explained(cli, workspace):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = cli("desk", "--port", taken.getsockname()[1], workspace=workspace)
    assert result.status == 1
    assert "--port" in result.err
