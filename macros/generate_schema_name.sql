{#
Scripts rely on plain names such as `catalogue`, which dbt would prefix with `main_`.

A workspace's own models build into `own`, and `schema='x'` means `own_x`. So no name that they
choose can replace one of our relations, add to the record or reach the site.
#}
{% macro generate_schema_name(custom_schema_name, node) -%}
    {%- if node is not none and node.package_name == 'own' -%}
        {{ 'own_' ~ custom_schema_name | trim if custom_schema_name else 'own' }}
    {%- else -%}
        {{ custom_schema_name or target.schema }}
    {%- endif -%}
{%- endmacro %}

{# dbt lets a package bring a `generate_schema_name` of its own, which would undo the above. #}
{% macro require_own_schemas() -%}
    {%- for id in selected_resources if execute and id in graph.nodes -%}
        {%- set node = graph.nodes[id] -%}
        {%- if node.package_name == 'own' and not (node.schema ~ '_').startswith('own_') -%}
            {{ exceptions.raise_compiler_error(
                node.original_file_path ~ " would build into the schema " ~ node.schema
                ~ ". Your own models may use only own and own_*. Remove generate_schema_name "
                ~ "from the workspace's macros/."
            ) }}
        {%- endif -%}
    {%- endfor -%}
{%- endmacro %}
