-- One row each time an export of transactions is imported.
create table raw.earnings_imports (
    import_id integer not null,
    file_name varchar not null,
    content_hash varchar not null,
    -- When the network made the export, if the operator said.
    exported_at timestamp,
    recorded_at timestamp not null
);

-- What one export said of one transaction. source, transaction_id and part name the transaction.
create table raw.earnings_rows (
    import_id integer not null,
    -- Who numbered it: the network or, outside one, the shop.
    source varchar not null,
    transaction_id varchar not null,
    -- Tells apart the products of one sale, and a refund from its sale. Otherwise empty.
    part varchar not null,
    network varchar,
    -- The sale that a correction belongs to.
    original_id varchar,
    sold_at timestamp not null,
    changed_at timestamp,
    status varchar,
    commission decimal(12, 2) not null,
    sale_amount decimal(12, 2),
    currency varchar not null,
    reference varchar,
    advertiser varchar,
    advertiser_id varchar,
    -- The feed that the operator named for this advertiser.
    chosen_retailer varchar
);

create table operator.earnings_undos (
    import_id integer not null,
    recorded_at timestamp not null
);
