{# dbt leaves a deleted model's relation behind, and a view over nothing would break a backup. #}
{% macro drop_retired_relations() -%}
    {%- if flags.WHICH == 'build' and not invocation_args_dict.get('select') -%}
        drop view if exists catalogue.specification_mentions;
        drop view if exists gates.claim_bindings;
        drop view if exists gates.claim_statements;
        drop view if exists gates.page_sentences;
        drop view if exists gates.sentence_subjects;
        drop table if exists gates.claim_phrases;
        drop table if exists gates.name_words;
        drop table if exists gates.passage_cues;
        drop table if exists seeds.specification_cues;
    {%- endif -%}
{%- endmacro %}
