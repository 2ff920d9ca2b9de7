"""Make the tables again from dbt's compiled SQL, for a person who is waiting.

dbt takes longer to start than the SQL takes to run. The result is that of `dbt.build`, which does
the work itself whenever the project has changed, or has a node that only dbt can run.
"""

import uuid
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from datetime import datetime
from graphlib import TopologicalSorter

from warehouse import clock, connections, dbt
from warehouse._appending import append
from warehouse._clock_check import require_sound_clock
from warehouse._nodes import make_table
from warehouse._plan import Plan, read_plan
from warehouse._stamps import is_stamped
from warehouse.connections import Connection
from warehouse.feed_settings import record_feed_settings
from warehouse.workspace import Workspace

_THREADS = 2


def refresh(workspace: Workspace, *, at: datetime | None = None) -> None:
    if not at:
        require_sound_clock(workspace)
    with workspace.lock("build", patience=dbt.BUILD_PATIENCE_SECONDS):
        plan = read_plan(workspace)
        if plan and _refresh(workspace, plan, at or clock.now()):
            return
    dbt.build(workspace, at=at)


def _refresh(workspace: Workspace, plan: Plan, at: datetime) -> bool:
    """Returns whether it passed. If it did not, dbt is asked, and says why."""
    if any(node.refusal for node in plan.nodes.values()):
        return False
    settings, build_id = workspace.settings(), str(uuid.uuid4())
    with workspace.write() as connection:
        if not is_stamped(connection, plan):
            return False
        record_feed_settings(connection, settings)
        _record(connection, build_id, "started")
        # Each thread has a transaction of its own, and sees only what is committed.
        connection.commit()
        connection.execute(f"set memory_limit = '{settings.daily.build_memory_mb}MB'")
        has_passed = _run_all(connection, plan, at)
        connection.begin()
        _record(connection, build_id, "passed" if has_passed else "failed")
    return has_passed


def _run_all(connection: Connection, plan: Plan, at: datetime) -> bool:
    relations = {node.name: node.relation for node in plan.nodes.values() if node.kind != "source"}

    def run(key: str) -> bool:
        node = plan.nodes[key]
        with connection.cursor() as cursor:
            if node.kind == "test":
                return not cursor.execute(f"from (\n{node.code}\n) limit 1").fetchall()
            if node.kind == "table":
                create = f"create or replace table {node.relation} as"
                make_table(cursor, node, create, query=node.code, find=relations.__getitem__, at=at)
        return True

    order = TopologicalSorter({key: node.parents for key, node in plan.nodes.items()})
    order.prepare()
    running: dict[Future[bool], str] = {}
    with ThreadPoolExecutor(_THREADS) as pool:
        while order.is_active():
            running |= {pool.submit(run, key): key for key in order.get_ready()}
            for ended in wait(running, return_when=FIRST_COMPLETED).done:
                if ended.exception() or not ended.result():
                    pool.shutdown(cancel_futures=True)
                    return False
                order.done(running.pop(ended))
    return True


def _record(connection: Connection, build_id: str, event: str) -> None:
    event_id = connections.next_id(connection, "raw.build_events", "event_id")
    row = {"event_id": event_id, "build_id": build_id, "event": event, "recorded_at": clock.now()}
    append(connection, "raw.build_events", [row])
