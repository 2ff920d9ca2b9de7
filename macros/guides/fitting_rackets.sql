{#
One row (filter_id, racket_id) for each racket on sale that fits a filter. `filters` is a relation
of (filter_id, filter), and a filter is the finder's query string: level=beginner&max=100.

A racket must meet every part, so one that the finder does not know fits nothing. Children's
rackets fit only for=children. As in the lists, `max` means "under": the sum itself is too dear.
#}
{% macro fitting_rackets(filters) -%}
    with fit_figures as (
        select
            filter_id,
            filter,
            regexp_extract(filter, '(?:^|&)(min=([0-9]+(?:\.[0-9]+)?))(?:&|$)', ['part', 'amount'])
                as least_price,
            regexp_extract(filter, '(?:^|&)(max=([0-9]+(?:\.[0-9]+)?))(?:&|$)', ['part', 'amount'])
                as budget,
            regexp_extract(
                filter, '(?:^|&)(weight=([0-9]+)-([0-9]+))(?:&|$)', ['part', 'low', 'high']
            ) as weight
        from {{ filters }}
        where filter is not null
    ),

    fit_wishes as (
        select
            *,
            list_filter(
                string_split(filter, '&'),
                lambda term: term not in ('', least_price.part, budget.part, weight.part)
            ) as terms
        from fit_figures
    ),

    -- Many filters differ only in their figures, so each set of terms is matched once.
    fit_terms as (
        select
            asked.terms,
            rackets.racket_id,
            rackets.price,
            rackets.grams
        from (select distinct fit_wishes.terms from fit_wishes) as asked
        inner join {{ ref('racket_terms') }} as rackets
            on rackets.is_for_children = list_contains(asked.terms, 'for=children')
        where list_has_all(rackets.terms, asked.terms)
    )

    select
        wishes.filter_id,
        fit_terms.racket_id
    from fit_wishes as wishes
    inner join fit_terms on wishes.terms = fit_terms.terms
    where
        (fit_terms.price >= try_cast(wishes.least_price.amount as double)) is not false
        and (fit_terms.price < try_cast(wishes.budget.amount as double)) is not false
        and (
            wishes.weight.part = ''
            or {{ is_in_weight_band(
                'fit_terms.grams',
                'try_cast(wishes.weight.low as double)',
                'try_cast(wishes.weight.high as double)',
            ) }}
        )
{%- endmacro %}
