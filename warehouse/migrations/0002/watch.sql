-- The addresses that a page or its sitemap gives, by hreflang, for the page in other languages.
create table research.watch_translations (
    run_id integer not null,
    item_id bigint not null,
    page_key varchar not null
);

-- Those of its names that stand only as a yardstick, as in "softer than the Luna".
alter table research.watch_readings add column compared_names struct(line integer, title varchar)[];
