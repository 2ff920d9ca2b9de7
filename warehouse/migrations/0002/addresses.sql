-- Every address at which a page went public, in any language, so that it can keep answering.
create table raw.published_addresses (
    address varchar not null,
    -- The page, by its English address at the root.
    path varchar not null,
    language varchar not null,
    -- The finder's filter, for a list.
    finder_query varchar,
    -- The pages of its two rackets, for a pair.
    first_path varchar,
    second_path varchar,
    published_at timestamp not null
);

-- Until now every site was in English, at the root.
insert into raw.published_addresses by name
select
    path as address,
    path,
    'en' as language,
    min(published_at) as published_at
from (
    select unnest([path, 'drops/', 'compare/', 'method/']) as path, published_at
    from raw.published_pages
)
group by path;
