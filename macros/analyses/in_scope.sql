{#
A condition that keeps the rows that were asked for. Each argument names a column, and gives the
analysis its parameters: `racket_id` gives `brand`, `retailer` gives `shop`, and `day` gives `since`
and `until`. With `days` and no `since`, the range is that many days, ending with `until` or today.
#}
{% macro in_scope(racket_id=none, retailer=none, day=none, days=none) -%}
    (
        true
        {%- if racket_id and var('brand', '') | string %}
        and {{ racket_id }} in (
            select branded.racket_id from {{ ref('rackets') }} as branded
            where list_contains({{ asked_brands() }}, branded.brand)
        )
        {%- endif %}
        {%- if retailer and var('shop', '') | string %}
        and list_contains({{ asked_feeds() }}, {{ retailer }})
        {%- endif %}
        {%- if day and var('since', '') %}
        and cast({{ day }} as date) >= {{ asked_day('since') }}
        {%- elif days %}
        and cast({{ day }} as date)
        > coalesce({{ asked_day('until') }}, {{ build_day() }}) - cast({{ days }} as integer)
        {%- endif %}
        {%- if day and var('until', '') %}
        and cast({{ day }} as date) <= {{ asked_day('until') }}
        {%- endif %}
    )
{%- endmacro %}

{# Fails with a message for a parameter that names nothing, even where an analysis has no rows. #}
{% macro check_scope() -%}
    select
        {{ asked_brands() if var('brand', '') else 'null' }},
        {{ asked_feeds() if var('shop', '') else 'null' }},
        if(
            {{ asked_day('since') }} > {{ asked_day('until') }},
            error('`since` is later than `until`. Swap them.'),
            null
        )
{%- endmacro %}

{% macro asked_brands() -%}
    (
        select coalesce(
            list(distinct known.brand) filter (
                where {{ loosely('known.brand') }} = {{ loosely(parameter('brand', '')) }}
            ),
            error(concat(
                'There is no brand named ', {{ parameter('brand', '') }}, '. The catalogue has: ',
                string_agg(distinct known.brand, ', ' order by known.brand), '.'
            ))
        )
        from {{ ref('rackets') }} as known
    )
{%- endmacro %}

{# A shop is named by a feed's key, by its name, or by its group. #}
{% macro asked_feeds() -%}
    (
        select coalesce(
            list(known.retailer) filter (
                where {{ loosely(parameter('shop', '')) }} in (
                    {{ loosely('known.retailer') }},
                    {{ loosely('known.retailer_name') }},
                    {{ loosely('known.shop_id') }}
                )
            ),
            error(concat(
                'There is no shop named ', {{ parameter('shop', '') }}, '. The feeds are: ',
                string_agg(known.retailer, ', ' order by known.retailer), '.'
            ))
        )
        from {{ ref('stg_feeds') }} as known
    )
{%- endmacro %}

{# Null if it was not given. The year must come first: 01-02-26 would be read as the year 1. #}
{% macro asked_day(name) -%}
    (
        select case
            when given = '' then null
            when regexp_matches(given, '^\s*\d{4}\D') and try_cast(given as date) is not null
                then try_cast(given as date)
            else error('{{ name }}=' || given || ' is not a date. Write it as 2026-03-31.')
        end
        from (select {{ parameter(name, '') }} as given)
    )
{%- endmacro %}

{% macro build_day() -%}
    (select cast(as_of as date) from {{ ref('stg_clock') }})
{%- endmacro %}

{# So that `star vie` finds StarVie. #}
{% macro loosely(text) -%}
    regexp_replace(strip_accents(lower({{ text }})), '[^\pL\pN]', '', 'g')
{%- endmacro %}
