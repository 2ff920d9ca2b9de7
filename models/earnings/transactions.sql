with latest as (
    select
        *,
        -- A later export may lack a column that an earlier one had.
        arg_min(reference, recency) over sale as known_reference,
        arg_min(sale_amount, recency) over sale as known_sale_amount,
        arg_min(original_id, recency) over sale as known_original_id,
        arg_min(chosen_retailer, -import_id) over sale as known_choice,
        arg_min(
            { 'name': advertiser, 'id': advertiser_id },
            if(coalesce(advertiser, advertiser_id) is null, null, recency)
        ) over sale as known_advertiser
    from {{ ref('statements') }}
    window sale as (partition by source, transaction_id, part)
    qualify recency = 1
),

-- A refund or correction belongs with its sale.
linked as (
    select
        * exclude (status, reference, advertiser, advertiser_id),
        coalesce(known_reference, min(known_reference) over whole_sale) as reference,
        coalesce(known_advertiser, min(known_advertiser) over whole_sale) as advertiser,
        -- A declined sale earned nothing, so its refund has nothing to take away.
        if(
            commission < 0
            and bool_and(status = 'declined') filter (where commission >= 0) over whole_sale,
            'declined',
            status
        ) as status
    from latest
    window whole_sale as (partition by source, coalesce(known_original_id, transaction_id))
)

select
    linked.source,
    linked.transaction_id,
    linked.part,
    linked.network,
    linked.import_id,
    linked.sold_at,
    linked.status,
    linked.status_word,
    linked.commission,
    linked.known_sale_amount as sale_amount,
    linked.currency,
    linked.commission < 0 as is_refund,
    linked.reference,
    rackets.racket_id,
    case
        when linked.reference is null then 'no_reference'
        when rackets.reference is null then 'unknown_reference'
        else rackets.fault
    end as racket_fault,
    coalesce(linked.advertiser.name, linked.advertiser.id) as advertiser,
    linked.advertiser.id as advertiser_id,
    if(linked.advertiser is null, linked.known_choice, shops.retailer) as retailer,
    case
        when linked.advertiser is not null then shops.fault
        when linked.known_choice is null then 'no_advertiser'
    end as shop_fault
from linked
left join {{ ref('reference_rackets') }} as rackets on linked.reference = rackets.reference
left join {{ ref('advertiser_shops') }} as shops
    on linked.source = shops.source
        and linked.advertiser.name is not distinct from shops.advertiser
        and linked.advertiser.id is not distinct from shops.advertiser_id
