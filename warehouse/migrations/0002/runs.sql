-- The format says what a feed's own date means. A row of format 1 holds null.
alter table operator.feed_settings add column format varchar;
