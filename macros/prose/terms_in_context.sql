{#
Adds to each term of `read_prose` its clause, and the speaker, part, unit and hedge beside it.
#}
{% macro terms_in_context(terms) -%}
    with marked as (
        select
            *,
            case role when 'speaker' then means when 'break' then ['nobody'] end as voice,
            case role when 'part' then means end as part,
            case
                when role = 'hedge' then true
                when role = 'break' or written in ('is', 'has', 'suits', 'offers') then false
            end as opens_doubt,
            case
                when role = 'hedge' then true
                when role = 'break' or written in ('and', 'but') then false
            end as closes_doubt,
            case when role not in ('plain', 'backing') then role end as weighty_role,
            -- ", and it is" holds two breaks that overlap, and starts one clause.
            role = 'break'
            and lag(role, 1, '') over (partition by sentence_id order by position) != 'break'
                as starts_clause
        from {{ terms }}
    )

    -- A term belongs to the nearest speaker, part or hedge, before it or after it.
    select
        *,
        count(*) filter (where starts_clause) over (partition by sentence_id order by position)
            as clause,
        bool_or(role = 'material') over (partition by sentence_id) as is_about_materials,
        first_value(if(role = 'unit', means, null)) over after_it as unit_after,
        last_value(role) over before_it as role_before,
        first_value(weighty_role ignore nulls) over after_it as role_after,
        last_value(voice ignore nulls) over before_it as voice_before,
        first_value(voice ignore nulls) over after_it as voice_after,
        last_value(part ignore nulls) over before_it as part_before,
        first_value(part ignore nulls) over after_it as part_after,
        last_value(opens_doubt ignore nulls) over before_it
        or first_value(closes_doubt ignore nulls) over after_it as keeps_hedge
    from marked
    window
        before_it as (
            partition by sentence_id order by position
            rows between unbounded preceding and 1 preceding
        ),
        after_it as (
            partition by sentence_id order by position
            rows between 1 following and unbounded following
        )
{%- endmacro %}
