{# The first thing round a mention that keeps it from being its text's own word; null if none. #}
{% macro mention_fault(mention) -%}
    case
        when {{ mention }}.is_of_another_thing then 'about_another_thing'
        when {{ mention }}.is_negated then 'negated'
        when {{ mention }}.is_supposed then 'not_asserted'
        when {{ mention }}.is_compared then 'comparison'
        when {{ mention }}.is_general then 'hearsay'
        when {{ mention }}.is_one_of_two then 'two_values'
        -- A specification or a maker's pitch is nobody's finding, so it may be passed on.
        when {{ mention }}.is_hearsay and {{ mention }}.claim_type in (
            'measured_specification', 'performance', 'suitability', 'rating'
        ) then 'hearsay'
        when {{ mention }}.claim_type = 'measured_specification' and not {{ mention }}.is_measured
            then 'not_measured'
    end
{%- endmacro %}

{# Whether a mention on one of `observed_pages` is about its run's racket: yes, unsettled or no. #}
{% macro mention_subject(mention, page) -%}
    case
        when {{ mention }}.name_numbers is null then {{ page }}.is_subject
        when list_has_any({{ mention }}.name_numbers, {{ page }}.own_names) then 'yes'
        when list_has_any({{ mention }}.name_numbers, {{ page }}.open_names) then 'unsettled'
        else 'no'
    end
{%- endmacro %}
