{# "+" tells models apart, so it is spelt out. A name with no Latin letter gets the fallback. #}
{% macro slug(text, fallback) -%}
    coalesce(
        nullif(
            trim(
                left(
                    regexp_replace(
                        replace(strip_accents(lower({{ text }})), '+', ' plus '),
                        '[^a-z0-9]+', '-', 'g'
                    ),
                    80
                ),
                '-'
            ),
            ''
        ),
        '{{ fallback }}'
    )
{%- endmacro %}
