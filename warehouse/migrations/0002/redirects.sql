-- Where an address of the operator's old site leads. Of the rows for one address, the last holds.
create table operator.redirects (
    redirect_id integer not null,
    answer_id integer not null,
    -- Below the site's root, and not percent-encoded.
    old_address varchar not null,
    -- A page's English path, as it was on that day. Null takes the redirect back.
    target_path varchar,
    -- Null means the site's first language.
    language varchar,
    -- Finds a racket that was renamed before its page was ever published.
    racket_id varchar
);
