-- A claim that the evaluator, reading its quote, found the page not to say.
create table research.claim_refusals (
    claim_id integer not null,
    -- The run whose evaluator refused it, which may be later than the claim's.
    run_id integer not null,
    evaluator varchar not null,
    reason varchar not null,
    recorded_at timestamp not null
);

-- A refused sentence that the runner left out, so that the rest of its draft could stand.
create table research.dropped_sentences (
    sentence_id integer not null,
    recorded_at timestamp not null
);
