{{ config(materialized='ephemeral') }}

with weighed as (
    select
        *,
        -- "Suits beginners" is answered by "not for beginners", and by no other level.
        replace(attribute, 'not_for_', '') as subject,
        if(claim_type = 'suitability', value, '') as level
    from {{ judged_claims() }}
    where verdict in ('accepted', 'conflicted')
    qualify bool_or(verdict = 'conflicted') over (
            partition by racket_id, claim_type, subject, level
        )
),

sides as (
    select
        racket_id,
        claim_type,
        subject,
        level,
        list(family) as families,
        bool_or(verdict = 'accepted') as is_accepted,
        bool_or(verdict = 'accepted' and role = 'maker') as is_makers,
        list(struct_pack(claim_id, band := 'disputed') order by claim_id) as claims,
        struct_pack(
            claim_type, attribute, value,
            band := if(is_accepted, arg_min(band, {{ band_rank('band') }}), 'disputed'),
            is_hedged := bool_or(is_hedged),
            sources := list_sort(list_distinct(list({{ quoted_source('weighed') }})))
        ) as fact
    from weighed
    group by racket_id, claim_type, subject, level, attribute, value
    window same as (partition by racket_id, claim_type, subject, level)
    -- Drop a side whose families all support the accepted value as well.
    qualify is_accepted or list_has_all(
            flatten(list(families) filter (where is_accepted) over same), families
        ) is not true
),

disagreements as (
    select
        racket_id,
        claim_type,
        subject,
        level,
        list(fact order by not is_makers, not is_accepted, fact.attribute, fact.value) as sides,
        case
            when bool_or(is_makers) then 'maker'
            when bool_or(is_accepted) then 'majority'
        end as settled_by,
        flatten(list(claims)) as claims
    from sides
    group by racket_id, claim_type, subject, level
    -- A publisher at odds with itself is more likely misread than in dispute.
    having count(*) > 1 and not bool_and(is_accepted) and list_unique(flatten(list(families))) > 1
)

select
    racket_id,
    list(
        struct_pack(attribute := subject, sides, settled_by) order by claim_type, subject, level
    ) as accounts,
    list_sort(list_distinct(list(subject) filter (where settled_by is null))) as open_attributes,
    flatten(list(claims)) as claims
from disagreements
group by racket_id
