create schema raw;
create schema operator;
create schema research;

create table raw.migrations (
    version integer not null,
    applied_at timestamp not null
);

create table raw.build_events (
    event_id integer not null,
    build_id varchar not null,
    event varchar not null check (event in ('started', 'passed', 'partial', 'failed')),
    recorded_at timestamp not null
);
