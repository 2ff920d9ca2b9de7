{#
Listings that share a code or a name are compared in pairs. A feed can put one code or title on
thousands of rows, so a few rows stand for each shop's crowd, and two rows are compared only if one
of them does. Where no shop has a crowd, that is every pair.
#}

{# Whether a row stands for its shop's rows of these keys: the oldest of each sort comes first. #}
{% macro with_stand_ins(rows, keys, sort) -%}
    select
        * exclude (turn),
        row_number() over (
            partition by {{ keys | join(', ') }}, retailer order by turn, first_day, listing_id
        ) <= 10 as is_stand_in
    from (
        select
            *,
            row_number() over (
                partition by {{ (keys + sort) | join(', ') }}, retailer
                order by first_day, listing_id
            ) as turn
        from {{ rows }}
    )
{%- endmacro %}

{# Rows of (keys, listing_id, other_listing_id), both ways round. A null first key meets none. #}
{% macro pairs_sharing(rows, keys, sort) -%}
    with crowd as materialized (
        {{ with_stand_ins(rows, keys, sort) }}
    )

    {% for condition in ['other.is_stand_in', 'one.is_stand_in and not other.is_stand_in'] %}
    select one.{{ keys | join(', one.') }}, one.listing_id, other.listing_id as other_listing_id
    from crowd as one
    inner join crowd as other
        on one.{{ keys[0] }} = other.{{ keys[0] }}
        {% for key in keys[1:] %} and one.{{ key }} is not distinct from other.{{ key }} {% endfor %}
    where one.listing_id != other.listing_id and {{ condition }}
    {{ 'union all' if not loop.last }}
    {% endfor %}
{%- endmacro %}

{# Only barcodes give a name a crowd of holders. #}
{% macro holder_stand_ins(holders) -%}
    select * from ({{ with_stand_ins(holders, ['model_key', 'model_year'], []) }}) as crowd
    where crowd.is_stand_in
{%- endmacro %}

{# Rows of (listing_id, holder_id): each listing with its name's stand-ins and its barcode's holder. #}
{% macro holders_of_name(listings, holders) -%}
    select one.listing_id, holder.listing_id as holder_id
    from {{ listings }} as one
    inner join ({{ holder_stand_ins(holders) }}) as holder on one.model_key = holder.model_key
    union
    select one.listing_id, holder.listing_id as holder_id
    from (select listing_id, model_key, unnest(barcodes) as barcode from {{ listings }}) as one
    inner join (select listing_id, model_key, unnest(barcodes) as barcode from {{ holders }}) as holder
        on one.model_key = holder.model_key and one.barcode = holder.barcode
{%- endmacro %}
