"""Set up feeds in a workspace, and look at its tables."""

from ingest._feed_section import _toml


def configure(workspace, **feeds):
    """Each feed is at feeds/NAME, unless its settings say otherwise."""
    lines = []
    for key, settings in feeds.items():
        lines.append(f"[feeds.{key}]")
        for name, value in ({"location": f"feeds/{key}"} | settings).items():
            lines.append(f"{name} = {_toml(value)}")
    workspace.settings_file.write_text("\n".join(lines), encoding="utf-8")
    (workspace.root / "feeds").mkdir(exist_ok=True)


def put(workspace, key, body):
    (workspace.root / "feeds" / key).write_bytes(body)


def query(workspace, sql):
    with workspace.read() as connection:
        return connection.execute(sql).fetchall()


def sizes(workspace):
    """The rows in raw.runs, raw.items, raw.sightings and raw.set_aside."""
    tables = ("runs", "items", "sightings", "set_aside")
    [counts] = query(
        workspace, "select " + ",".join(f"(select count(*) from raw.{t})" for t in tables)
    )
    return counts


def land_days(cli, workspace, bodies, *options, key="shop"):
    """Lands a folder with one body a day, from 1 March 2026."""
    (folder := workspace.root / "history" / key).mkdir(parents=True, exist_ok=True)
    for day, body in enumerate(bodies, start=1):
        (folder / f"2026-03-{day:02}.feed").write_bytes(body)
    return cli("ingest", key, "--file", folder, *options, workspace=workspace)
