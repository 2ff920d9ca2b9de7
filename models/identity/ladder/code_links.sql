with pairs as (
    select
        pairs.* replace (
            coalesce(
                pairs.contradiction, if(omissions.code is null, null, 'code_on_two_models')
            ) as contradiction
        ),
        -- A word is more often left out than made up, unless only the shorter name is known.
        omissions.code is not null
        and (pairs.shorter_id = pairs.listing_id)
        = (omissions.is_shorter_known and not omissions.is_longer_known) as has_likelier_name
    from {{ ref('code_pairs') }} as pairs
    left join {{ ref('code_omissions') }} as omissions
        on
            pairs.listing_id = omissions.listing_id
            and pairs.other_listing_id = omissions.other_listing_id
            and pairs.rung = omissions.rung
            and pairs.code = omissions.code
),

-- Of titles that share a code, a published page's wins, then the earliest, then most shops'.
standings as (
    select
        listing_id,
        rung,
        code,
        {
            'is_unpublished': not has_published_page,
            'day': stated_day,
            'fewer_shops': -count(distinct other_shop_id) filter (
                where contradiction is null and other_shop_id != shop_id
                and other_stated_day <= stated_day
            )
        } as standing
    from pairs
    group by listing_id, rung, code, has_published_page, stated_day
),

kept_apart as (
    {{ different_pairs() }}
),

judged as (
    select
        pairs.*,
        case
            when kept_apart.listing_id is not null then 'not_the_same'
            when
                bool_or(
                    pairs.is_trusted and pairs.is_stated and pairs.is_one_shop
                    and pairs.contradiction is not null
                ) over (partition by pairs.rung, pairs.code)
                then 'code_reused'
            else pairs.contradiction
        end as objection,
        (objection = pairs.contradiction) is true as is_disputed,
        if(
            pairs.is_trusted, theirs.standing < ours.standing,
            pairs.other_stated_day <= pairs.stated_day
        ) as is_outranked,
        pairs.is_trusted and theirs.standing = ours.standing as is_level
    from pairs
    inner join standings as ours
        on pairs.listing_id = ours.listing_id and pairs.rung = ours.rung and pairs.code = ours.code
    left join standings as theirs
        on
            pairs.other_listing_id = theirs.listing_id
            and pairs.rung = theirs.rung
            and pairs.code = theirs.code
    left join kept_apart
        on
            pairs.listing_id = kept_apart.listing_id
            and pairs.other_listing_id = kept_apart.other_listing_id
),

-- One odd title must not hold up the listings that agree with the better claim.
overruled as (
    select distinct
        listing_id,
        rung,
        code
    from judged
    where is_disputed and is_outranked and is_stated
),

weighed as (
    select
        judged.*,
        judged.is_disputed
        -- Where two listings share both codes, the barcode decides which is held back.
        and (judged.rung = 'barcode' or not judged.shares_barcode)
        and overruled.listing_id is null
        and (judged.is_outranked or (judged.is_level and not judged.has_likelier_name)) as yields
    from judged
    left join overruled
        on
            judged.other_listing_id = overruled.listing_id
            and judged.rung = overruled.rung
            and judged.code = overruled.code
)

select
    listing_id,
    other_listing_id,
    rung,
    code,
    objection,
    shorter_id,
    other_stated_day <= stated_day as was_known,
    -- A listing keeps the racket that it has without a disputed code that it added later, or that
    -- stands only in its address.
    coalesce(objection = 'code_reused', false)
    or (yields and is_late and is_trusted)
    or (is_disputed and not is_stated) as is_ignored,
    yields and not is_ignored as is_blocking
from weighed
