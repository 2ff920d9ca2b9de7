-- One look at one page of a shop that is read by its pages.
create table raw.page_looks (
    run_id integer not null,
    url varchar not null,
    state varchar not null check (state in ('read', 'no_product', 'unread', 'gone')),
    cause varchar,
    final_url varchar,
    etag varchar,
    last_modified varchar,
    settings_hash varchar,
    language varchar,
    items_hash varchar
);

-- What a page held, as JSON, for the runs that do not read it again.
create table raw.page_items (
    items_hash varchar not null,
    items varchar not null
);

-- Set where the run did not see the item, and only remembers it from this earlier run.
alter table raw.sightings add column read_in_run_id integer;
-- The last try at the item's page failed.
alter table raw.sightings add column is_page_unread boolean;
