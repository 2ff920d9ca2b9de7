"""Set up feeds in a workspace, and look at its tables."""

import json


def configure(workspace, **feeds):
    """Each feed is at feeds/NAME, unless its settings say otherwise."""
    lines = []
    for key, settings in feeds.items():
        lines.append(f"[feeds.{key}]")
        for name, value in ({"location": f"feeds/{key}"} | settings).items():
            lines.append(f"{name} = {json.dumps(value)}")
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
