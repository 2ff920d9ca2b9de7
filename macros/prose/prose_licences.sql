{#
What each sentence may say, given the claims that it cites. One row per sentence_id.
#}
{% macro prose_licences(cited) -%}
    select
        sentence_id,
        flatten(list(needs || allows || voices))
        || if(len(list_distinct(flatten(list(publishers)))) > 1, ['several'], []) as meanings,
        list(section) as sections,
        bool_or(is_witnessed) as is_witnessed,
        list(if(claim_type = 'rating', attribute, needs[1])) as subjects,
        any_value(racket_name) as racket_name,
        string_agg(premise, ' ' order by claim_id) as premises,
        list_distinct(flatten(list(names.publishers))) as publishers
    from {{ cited }}
    group by sentence_id
{%- endmacro %}
