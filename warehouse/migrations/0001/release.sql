-- A racket's research, frozen as a buyer would see it. What was previewed is what is promoted.
create table research.releases (
    release_id varchar not null,
    racket_id varchar not null,
    identity_fingerprint varchar not null,
    -- Null where the evidence is limited, and there is no analysis.
    draft_id integer,
    -- Every claim that it shows, with the band that the claim had.
    claims struct(claim_id integer, band varchar)[] not null,
    -- JSON.
    document varchar not null,
    recorded_at timestamp not null
);

-- One act of the operator's, which moves the pointers of one racket or many.
create table research.activations (
    activation_id integer not null,
    action varchar not null check (action in ('activate', 'rollback', 'clear')),
    recorded_at timestamp not null
);

-- A racket's latest row is in force. Either slot may be empty.
create table research.pointers (
    activation_id integer not null,
    racket_id varchar not null,
    release_id varchar,
    rollback_release_id varchar
);

-- A release named here is never shown again, whatever becomes of its evidence.
create table research.withdrawals (
    release_id varchar not null,
    racket_id varchar not null,
    reason varchar not null,
    withdrawn_at timestamp not null
);
