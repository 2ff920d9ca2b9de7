-- Every page that went public, so that its address can keep answering. It decides no identity.
create table raw.published_pages (
    publication_id integer not null,
    path varchar not null,
    kind varchar not null check (kind in ('racket', 'brand')),
    -- For a brand's page, these name its oldest racket.
    racket_id varchar not null,
    founder_listing_id varchar not null,
    published_at timestamp not null
);
