"""Rackets whose latest research run failed, which their scores and coverage do not show."""

from warehouse.connections import Connection


def last_failures(connection: Connection) -> dict[str, str]:
    """One sentence for each, by racket id."""
    found = connection.execute(
        """
        select
            racket_id,
            concat('Research run ', run_id, ' failed on ', finished_at::date, '. ', reason)
        from gates.outcomes
        qualify run_id = max(run_id) over (partition by racket_id) and outcome = 'failed'
        """
    )
    return dict(found.fetchall())
