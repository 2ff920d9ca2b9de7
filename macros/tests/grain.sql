{#
A model has one row for each value of `key`, a list of columns. Only those named in `nullable` may
be null, and two nulls count as equal. A model with an empty key has exactly one row.

It warns, unless the model's YAML sets `severity: error`. `padelscout build` leaves out its tag.
#}
{% test grain(model, key, nullable=[]) %}
    {{ config(tags=['grain'], severity='warn') }}

    select
        {% for column in key %}{{ adapter.quote(column) }}, {% endfor %}
        count(*) as rows_with_this_key
    from {{ model }}
    group by all
    having count(*) != 1
        {%- for column in key if column not in nullable %}
        or {{ adapter.quote(column) }} is null
        {%- endfor %}
{% endtest %}
