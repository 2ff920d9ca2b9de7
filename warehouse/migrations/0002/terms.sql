-- A shop's terms, as its section states them. Null where it does not.
alter table operator.feed_settings add column shop_group varchar;
alter table operator.feed_settings add column link_template varchar;
alter table operator.feed_settings add column shipping_cost decimal(12, 2);
alter table operator.feed_settings add column free_shipping_from decimal(12, 2);
alter table operator.feed_settings add column vouchers struct(
    code varchar, text varchar, first_day date, last_day date, min_spend decimal(12, 2)
)[];
