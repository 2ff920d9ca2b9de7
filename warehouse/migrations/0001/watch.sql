-- A morning's watch, with the settings that its rules read.
create table research.watch_runs (
    run_id integer not null,
    started_at timestamp not null,
    currency varchar not null,
    max_fetches integer not null,
    new_within_days integer not null,
    burst_size integer not null,
    max_wait_days integer not null,
    max_silent_days integer not null,
    skip_publishers varchar[] not null,
    skip_catalogue varchar[] not null
);

create table research.watch_inputs (
    run_id integer not null,
    input varchar not null,
    format varchar not null,
    url varchar not null,
    url_contains varchar[] not null,
    max_quiet_days integer not null
);

-- One try at one sitemap file, feed or page, or at the catalogue. A part that the limit on fetches
-- kept waiting has a row only on the morning that it was first listed.
create table research.watch_parts (
    run_id integer not null,
    input varchar not null,
    part_key varchar not null,
    url varchar,
    index_key varchar,
    status varchar not null check (status in ('read', 'failed', 'waiting')),
    cause varchar,
    detail varchar,
    entry_count integer,
    newest_at timestamp,
    redated_count integer,
    -- Its dates move so often that they are counted here, and make no items.
    is_restless boolean
);

-- What had changed in a part, and so also the part's memory. An unchanged entry adds no row.
create table research.watch_items (
    item_id bigint not null,
    run_id integer not null,
    part_key varchar not null,
    change varchar not null check (change in (
        'new_url', 'new_date', 'new_words', 'burst', 'new_racket', 'price_drop', 'brand_dropped'
    )),
    -- The same for every spelling of a URL, and for every sight of a change in the catalogue.
    item_key varchar not null,
    url varchar,
    title varchar,
    summary varchar,
    modified_at timestamp,
    published_at timestamp,
    racket_id varchar
);

-- One fetch of an item's page, failed ones too.
create table research.watch_pages (
    run_id integer not null,
    item_id bigint not null,
    is_read boolean not null,
    cause varchar,
    detail varchar,
    final_url varchar,
    final_key varchar,
    canonical_key varchar,
    title varchar,
    text varchar,
    page_date date
);

-- What an item's words named, by the vocabulary and the catalogue of the day that they were read.
create table research.watch_names (
    run_id integer not null,
    item_id bigint not null,
    publisher varchar not null,
    role varchar not null,
    headline varchar,
    excerpt varchar not null,
    has_names boolean not null,
    brands varchar[] not null,
    rackets struct(
        name varchar,
        racket_id varchar,
        model_key varchar,
        model_year integer,
        is_subject boolean,
        is_year_assumed boolean,
        is_announced boolean
    )[] not null
);

-- What became of an item, and the facts as they were measured then. One that waits has no row.
create table research.watch_outcomes (
    run_id integer not null,
    item_id bigint not null,
    -- The rule that set it aside. Null if it was reported.
    rule varchar,
    finding varchar,
    -- Its place among the kinds of finding, the weightiest being 1.
    weight integer,
    own_date date,
    age varchar,
    is_new_to_us boolean,
    -- Null if no model judged it.
    matters boolean,
    why varchar
);

-- Written with the outcomes. A run that has no end settled nothing, and the next takes its items.
create table research.watch_ends (
    run_id integer not null,
    items_read integer not null,
    items_reported integer not null,
    items_set_aside integer not null,
    -- These are among those set aside, and the next run reads them again.
    items_waiting integer not null,
    parts_waiting integer not null,
    fetches integer not null,
    unjudged_because varchar,
    has_judge_failed boolean not null,
    alarms struct(input varchar, message varchar)[] not null,
    check (items_read = items_reported + items_set_aside)
);
