-- A run may come from `evidence gather`. DuckDB cannot change a check, so the table is copied.
create table research.runs_2 (
    run_id integer not null,
    racket_id varchar not null,
    identity_fingerprint varchar not null,
    racket_title varchar not null,
    origin varchar not null check (origin in ('runner', 'submission', 'gather')),
    answer_id integer,
    started_at timestamp not null
);
insert into research.runs_2 select * from research.runs;
drop table research.runs;
alter table research.runs_2 rename to runs;

-- What a page's markup says beyond its words. A text of format 1 has no row.
create table research.outlines (
    text_hash varchar not null,
    -- The line of the text on which each heading stands, from 0.
    headings struct(line integer, rank integer)[] not null,
    -- The barcodes and part numbers of its structured data.
    codes varchar[] not null
);

-- Marks an observation of the owned source as one listing's words, frozen when the run started.
create table research.frozen_listings (
    observation_id integer not null,
    listing_id varchar not null,
    retailer varchar not null,
    -- Of its title, columns and description as the feed had them.
    listing_hash varchar not null
);

-- The pages behind releases of format 1, which named their racket under that format's rule.
create table research.released_pages as
select distinct runs.racket_id, observations.observation_id
from research.releases
cross join unnest(releases.claims) as shown (claim)
inner join research.claims on shown.claim.claim_id = claims.claim_id
inner join research.runs on claims.run_id = runs.run_id
inner join research.sources on claims.source_id = sources.source_id
inner join research.observations on sources.observation_id = observations.observation_id;

-- The names that the reader cut from a watched item's words, for the title rules to read.
create table research.watch_readings (
    run_id integer not null,
    item_id bigint not null,
    names struct(line integer, title varchar, brands varchar[])[] not null,
    brands varchar[] not null,
    attributes varchar[] not null
);

-- Whether the page at this address, under this title, is about this racket.
create table operator.page_subjects (
    subject_id integer not null,
    answer_id integer not null,
    url varchar not null,
    title varchar not null,
    racket_id varchar not null,
    is_about boolean not null
);

create table operator.reader_words (
    word_id integer not null,
    answer_id integer not null,
    phrase varchar not null,
    role varchar not null,
    attribute varchar,
    value varchar
);

-- A specification, a year or a photo, stated of the racket that this listing belongs to.
create table operator.racket_facts (
    fact_id integer not null,
    answer_id integer not null,
    listing_id varchar not null,
    attribute varchar not null,
    -- Null takes back what was stated before.
    value varchar
);

-- Null means as `may_create`.
alter table operator.feed_settings add column trust_specifications boolean;
