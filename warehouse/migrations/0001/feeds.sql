create table raw.runs (
    run_id integer not null,
    retailer varchar not null,
    looked_at timestamp not null,
    feed_dated_at timestamp,
    recorded_at timestamp not null,
    status varchar not null check (status in ('landed', 'unchanged', 'failed')),
    cause varchar,
    message varchar,
    -- Whose sightings this run saw: its own, or for an unchanged run those of the run it repeats.
    sightings_run_id integer,
    item_count integer,
    is_accepted boolean not null default false,
    body_hash varchar,
    etag varchar,
    last_modified varchar,
    -- The same bytes under other settings are another reading, and an ETag holds for one address.
    settings_hash varchar,
    location_hash varchar
);

create table raw.items (
    item_id integer not null,
    content_hash varchar not null,
    retailer varchar not null,
    sku varchar not null,
    title varchar not null,
    brand varchar,
    barcodes varchar [],
    mpn varchar,
    url varchar,
    image_url varchar,
    category varchar,
    description varchar,
    condition varchar check (condition in ('new', 'used', 'refurbished')),
    is_bundle boolean,
    attributes map (varchar, varchar)
);

create table raw.sightings (
    run_id integer not null,
    item_id integer not null,
    price decimal(12, 2) not null,
    list_price decimal(12, 2),
    sale_price decimal(12, 2),
    sale_starts_at timestamp,
    sale_ends_before timestamp,
    shipping decimal(12, 2),
    in_stock boolean
);

create table raw.set_aside (
    run_id integer not null,
    rule varchar not null,
    item_count integer not null,
    examples varchar []
);

create table operator.run_voids (
    void_id integer not null,
    run_id integer not null,
    is_void boolean not null,
    reason varchar,
    recorded_at timestamp not null
);

create table operator.feed_settings (
    settings_id integer not null,
    retailer varchar not null,
    retailer_name varchar not null,
    currency varchar not null,
    is_configured boolean not null,
    may_create boolean not null,
    max_silent_days integer not null,
    max_unchanged_days integer not null,
    recorded_at timestamp not null
);
