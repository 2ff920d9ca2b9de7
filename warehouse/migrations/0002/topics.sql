-- One row per file of search queries. The one with the latest date counts.
create table raw.query_files (
    file_id integer not null,
    file_name varchar not null,
    queries_hash varchar not null,
    dated_at timestamp not null,
    recorded_at timestamp not null
);

create table raw.search_queries (
    file_id integer not null,
    query varchar not null,
    clicks bigint not null,
    impressions bigint not null,
    -- The site's mean place in the results. Null if the file has no such column.
    position double
);

-- One row per search for an intent. `job` names its calls in model_requests.
create table research.topic_searches (
    search_id integer not null,
    opportunity_id varchar not null,
    job varchar not null,
    query varchar not null,
    -- Why the search could not be made, which is not a search with no results.
    failure varchar,
    searched_at timestamp not null
);

-- One row per result that was opened. No claim and no list reads this table.
create table research.topic_pages (
    search_id integer not null,
    page_number integer not null,
    url varchar not null,
    final_url varchar,
    status varchar not null,
    detail varchar,
    title varchar,
    headings varchar[] not null,
    page_date date,
    rackets_named varchar[] not null,
    addresses_a_model boolean not null,
    text varchar not null,
    seen_at timestamp not null
);

-- One row each time that a model was to say what a search's pages offer.
create table research.topic_proposals (
    asking_id integer not null,
    search_id integer not null,
    -- Why it said nothing.
    failure varchar,
    proposals struct(page_number integer, offer varchar, quote varchar)[] not null,
    asked_at timestamp not null
);
