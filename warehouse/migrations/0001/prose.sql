-- What the projector wrote, and what the evaluator said of it. The prose gate judges both.

create table research.drafts (
    draft_id integer not null,
    run_id integer not null,
    recorded_at timestamp not null
);

-- A repair is a new block for the same section. The latest block of each section is the draft.
create table research.blocks (
    block_id integer not null,
    draft_id integer not null,
    section varchar not null,
    repairs_block_id integer,
    recorded_at timestamp not null
);

create table research.sentences (
    sentence_id integer not null,
    block_id integer not null,
    text varchar not null,
    -- As the model gave them, so they may name claims that do not exist.
    claim_ids varchar[] not null
);

create table research.evaluations (
    sentence_id integer not null,
    evaluator varchar not null,
    is_supported boolean not null,
    reason varchar not null,
    recorded_at timestamp not null
);
