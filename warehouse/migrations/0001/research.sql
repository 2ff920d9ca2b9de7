-- A run gathers evidence on one racket as it was then. If the identity changes, its claims lapse.
create table research.runs (
    run_id integer not null,
    racket_id varchar not null,
    identity_fingerprint varchar not null,
    racket_title varchar not null,
    origin varchar not null check (origin in ('runner', 'submission')),
    -- A submission is one of the operator's answers, and is undone like any other.
    answer_id integer,
    started_at timestamp not null
);

-- The owned source: what the catalogue said when the run started, one statement a row.
create table research.owned_facts (
    run_id integer not null,
    claim_type varchar not null check (claim_type in ('identity', 'price', 'stock')),
    value varchar not null,
    statement varchar not null,
    listing_id varchar,
    seen_at timestamp not null
);

create table research.observations (
    observation_id integer not null,
    run_id integer not null,
    kind varchar not null check (kind in ('page', 'search', 'owned')),
    query varchar,
    url varchar,
    final_url varchar,
    canonical_url varchar,
    -- `empty` was read and held no text; `unreadable` and `unsafe` were not read at all.
    -- `listed` is a search result, which is a lead and never evidence.
    status varchar not null check (status in ('read', 'empty', 'unreadable', 'unsafe', 'listed')),
    cause varchar,
    detail varchar,
    title varchar,
    excerpt varchar,
    language varchar,
    seen_at timestamp not null,
    page_date date,
    body_hash varchar,
    text_hash varchar
);

-- Each distinct text once, normalised, one block of the page a line.
create table research.texts (
    text_hash varchar not null,
    text varchar not null,
    -- Comments, related products, navigation: shown on the page, but not the publisher's word.
    aside_text varchar not null,
    hidden_text varchar not null
);

-- One quote from one observation, as proposed. An `opinion_` column can only lower a verdict.
create table research.sources (
    source_id integer not null,
    run_id integer not null,
    observation_id integer not null,
    quote varchar not null,
    opinion_role varchar,
    opinion_is_reprint boolean,
    recorded_at timestamp not null
);

-- Nothing is checked on the way in: a claim that makes no sense gets a verdict that says so.
create table research.claims (
    claim_id integer not null,
    run_id integer not null,
    source_id integer,
    claim_type varchar not null,
    attribute varchar not null,
    value varchar not null,
    opinion_confidence varchar,
    recorded_at timestamp not null
);

create table operator.publishers (
    publisher_id integer not null,
    answer_id integer not null,
    host varchar not null,
    path_prefix varchar not null,
    publisher varchar not null,
    family varchar not null,
    role varchar not null check (role in ('maker', 'tester', 'reviewer', 'shop', 'other')),
    -- For a maker, the brands that it speaks for, with | between them.
    brands varchar
);
