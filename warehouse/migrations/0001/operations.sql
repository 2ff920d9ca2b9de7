create table raw.daily_events (
    event_id integer not null,
    event varchar not null check (event in ('started', 'passed', 'failed')),
    message varchar,
    recorded_at timestamp not null
);

-- What the operator has been told, so that the same trouble is not announced every morning.
create table raw.alarm_notices (
    notice_id integer not null,
    alarm_key varchar not null,
    event varchar not null check (event in ('started', 'ended')),
    message varchar not null,
    recorded_at timestamp not null
);
