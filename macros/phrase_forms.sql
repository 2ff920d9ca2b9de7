{# A seed's phrase as a list: `redond~` takes its language's endings, and `hoh(e/er)` those given. #}
{% macro phrase_forms(phrase, endings) -%}
    if(
        contains({{ phrase }}, '~'),
        list_transform({{ endings }}, lambda ending: replace({{ phrase }}, '~', ending)),
        list_transform(
            string_split('/' || regexp_extract({{ phrase }}, '\((.*)\)', 1), '/'),
            lambda ending: regexp_replace({{ phrase }}, '\(.*\)', ending)
        )
    )
{%- endmacro %}
