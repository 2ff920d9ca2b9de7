{# One row for each of the distinct `filters`, with what its guide's page is made from. #}
{% macro guide_lists(filters) -%}
    with fitting as (
        {{ fitting_rackets(filters) }}
    ),

    listed as (
        select
            fitting.filter_id,
            list(fitting.racket_id order by rackets.standing) as racket_ids
        from fitting
        inner join {{ ref('racket_terms') }} as rackets on fitting.racket_id = rackets.racket_id
        group by fitting.filter_id
    )

    select
        asked.filter,
        coalesce(listed.racket_ids, []) as racket_ids,
        rules.min_guide_listed as min_listed,
        rules.most_guide_described as most_described,
        rules.most_guide_listed as most_listed
    from {{ filters }} as asked
    left join listed on asked.filter_id = listed.filter_id
    cross join {{ ref('page_rules') }} as rules
{%- endmacro %}
