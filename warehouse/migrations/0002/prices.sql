-- The currency that the run's prices are in. A run of format 1 has none of its own.
alter table raw.runs add column currency varchar;

-- The shop said something of its stock that was not understood. A row of format 1 holds null.
alter table raw.sightings add column is_stock_unread boolean;
-- The offer holds only between these, where the shop gives them.
alter table raw.sightings add column offer_starts_at timestamp;
alter table raw.sightings add column offer_ends_before timestamp;

-- An item of the last good run that a refused run gave another price, or no longer had for sale.
create table raw.contradictions (
    run_id integer not null,
    item_id integer not null
);

-- Whether the shop of this listing really charged this price for the listing's racket.
create table operator.price_answers (
    price_answer_id integer not null,
    answer_id integer not null,
    listing_id varchar not null,
    price decimal(12, 2) not null,
    is_right boolean not null
);
