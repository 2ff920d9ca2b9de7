{{ config(alias='observations') }}

with rules as (
    select * from {{ ref('topic_rules') }}
),

-- A search that failed leaves the one before it standing.
searches as (
    select * from {{ source('research', 'topic_searches') }}
    where failure is null
    qualify row_number() over (partition by opportunity_id order by search_id desc) = 1
),

pages as (
    select
        pages.*,
        searches.opportunity_id,
        searches.query
    from {{ source('research', 'topic_pages') }} as pages
    inner join searches on pages.search_id = searches.search_id
),

urls as (
    select distinct coalesce(final_url, url) as url from pages
),

publishers as (
    {{ registered_urls('urls') }}
),

proposed as (
    select
        askings.search_id,
        made.proposal.page_number,
        made.proposal.offer,
        made.proposal.quote
    from {{ source('research', 'topic_proposals') }} as askings
    cross join unnest(askings.proposals) as made (proposal)
),

-- The gate: a proposal stands only on a quote that its own page holds, word for word.
quoted as (
    select
        proposed.*,
        not pages.addresses_a_model
        and len(string_split(proposed.quote, ' ')) >= rules.min_quote_words
        and contains(pages.text, proposed.quote) as is_quoted
    from proposed
    inner join pages
        on proposed.search_id = pages.search_id and proposed.page_number = pages.page_number
    cross join rules
    qualify row_number() over (
            partition by proposed.search_id, proposed.page_number, proposed.offer
            order by is_quoted desc, proposed.quote asc
        ) = 1
),

offered as (
    select
        search_id,
        page_number,
        list({ 'offer': offer, 'quote': quote } order by offer) filter (is_quoted) as offers,
        count(*) filter (not is_quoted) as refused_count
    from quoted
    group by search_id, page_number
)

select
    pages.opportunity_id,
    pages.search_id,
    pages.page_number,
    pages.query,
    pages.url,
    coalesce(publishers.publisher, nullif(publishers.host, ''), 'unknown') as publisher,
    coalesce(publishers.role, 'unregistered') as publisher_role,
    if(pages.addresses_a_model, null, pages.title) as title,
    pages.seen_at,
    if(pages.addresses_a_model, 'gives_orders', pages.status) as state,
    case
        when pages.addresses_a_model then 'It gives orders to a model, so nothing is taken from it.'
        when pages.status != 'read' then concat_ws(' ', 'It could not be read.', pages.detail)
    end as reason,
    pages.page_date,
    if(state = 'read', pages.headings, []) as headings,
    if(state = 'read', pages.rackets_named, []) as rackets_named,
    coalesce(offered.offers, []) as offers,
    coalesce(offered.refused_count, 0) as refused_count
from pages
left join publishers on coalesce(pages.final_url, pages.url) = publishers.url
left join offered on pages.search_id = offered.search_id and pages.page_number = offered.page_number
