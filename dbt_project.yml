name: padelscout
profile: padelscout
require-dbt-version: [">=1.11.0", "<1.12.0"]

test-paths: [tests/data]

flags:
  send_anonymous_usage_stats: false
  # A build that could not record its start must not replace a table.
  skip_nodes_if_on_run_start_fails: true

on-run-start: "{{ record_build_start() }}"
on-run-end: "{{ drop_retired_relations() }} {{ record_build_end(results) }}"

models:
  padelscout:
    +materialized: quick_table
    staging:
      +schema: staging
      +materialized: quick_view
    identity:
      +schema: identity
    review:
      +schema: identity
    reading:
      +schema: reading
    catalogue:
      +schema: catalogue
    eligibility:
      +schema: eligibility
    earnings:
      +schema: earnings
      +materialized: quick_view
    gates:
      +schema: gates
      +materialized: quick_view
    topics:
      +schema: topics
      +materialized: quick_view
    watch:
      +schema: watch
      +materialized: quick_view
    guides:
      +schema: guides
    public:
      +schema: public
      +materialized: quick_view

seeds:
  padelscout:
    +schema: seeds
    # A release may change a seed's columns; a plain reload would keep the old ones.
    +full_refresh: true
