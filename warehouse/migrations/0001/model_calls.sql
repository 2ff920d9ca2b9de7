-- Written before a request is sent, so a crash can hide no call that may have been billed.
create table research.model_requests (
    call_id varchar not null,
    -- What the call is for, such as `research/12`. A job asks each of its steps once.
    job varchar not null,
    step varchar not null,
    attempt integer not null,
    role varchar not null,
    model varchar not null,
    address varchar not null,
    api varchar not null,
    -- Of the instructions and the reply's schema.
    prompt_hash varchar not null,
    input varchar not null,
    worst_cost decimal(18, 8),
    started_at timestamp not null
);

create table research.model_replies (
    call_id varchar not null,
    reply varchar not null,
    failure_class varchar,
    failure varchar,
    duration_ms integer not null,
    input_tokens bigint,
    cached_input_tokens bigint,
    output_tokens bigint,
    -- Null when a price is not set, or the server did not say what it used.
    cost decimal(18, 8)
);
