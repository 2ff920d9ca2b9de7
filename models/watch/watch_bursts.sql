{{ config(alias='bursts') }}

select
    'burst' as change,
    site || ' in run ' || run_id as item_key,
    min(part_key) as part_key,
    site || ' ' || concat_ws(
        ' and ',
        if(new_count > 0, format('added {:,}', new_count), null),
        if(redated_count > 0, format('re-dated {:,}', redated_count), null)
    ) || ' pages at once' as title
from {{ ref('watch_triage') }}
where is_in_burst
group by run_id, site, new_count, redated_count
