-- One row per file of page views. The one with the latest date is the demand.
create table raw.demand_files (
    file_id integer not null,
    file_name varchar not null,
    views_hash varchar not null,
    dated_at timestamp not null,
    recorded_at timestamp not null
);

create table raw.page_views (
    file_id integer not null,
    page varchar not null,
    views bigint not null
);

create table operator.priorities (
    priority_id integer not null,
    answer_id integer not null,
    racket_id varchar,
    brand varchar,
    priority varchar not null check (priority in ('high', 'normal', 'low')),
    check ((racket_id is null) != (brand is null))
);

create table operator.cohort_picks (
    pick_id integer not null,
    answer_id integer not null,
    racket_id varchar not null,
    is_picked boolean not null
);

create table operator.eligibility_weights (
    weight_id integer not null,
    answer_id integer not null,
    name varchar not null,
    value double not null
);
