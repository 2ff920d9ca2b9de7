-- One row each time that a worker takes a run. A second row means that the first worker died.
create table research.leases (
    run_id integer not null,
    process_id integer not null,
    taken_at timestamp not null
);

-- A step that a run finished. A resumed run takes its result from here.
create table research.steps (
    run_id integer not null,
    step varchar not null,
    -- JSON.
    result varchar not null,
    recorded_at timestamp not null
);

-- What a gate said when the runner acted on it. The gates' views say what they would say today.
create table research.verdicts (
    run_id integer not null,
    step varchar not null,
    subject varchar not null check (
        subject in ('source', 'claim', 'coverage', 'draft', 'block', 'sentence')
    ),
    subject_id integer,
    verdict varchar not null,
    rule varchar,
    reason varchar,
    band varchar,
    rules_hash varchar not null,
    prompts_hash varchar not null,
    models varchar not null,
    recorded_at timestamp not null
);

create table research.run_ends (
    run_id integer not null,
    outcome varchar not null check (outcome in ('accepted', 'limited_evidence', 'failed')),
    failure_class varchar,
    reason varchar not null,
    finished_at timestamp not null,
    check ((failure_class is not null) = (outcome = 'failed'))
);
