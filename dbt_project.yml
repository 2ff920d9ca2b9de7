name: padelscout
profile: padelscout
require-dbt-version: [">=1.11.0", "<1.12.0"]

test-paths: [tests/data]

# A workspace's own models are a package there (warehouse/_own_project.py). dbt takes a relative
# path from this folder, so our own builds, which name the workspace ".", never parse them.
packages-install-path: "{{ env_var('PADELSCOUT_WORKSPACE', 'workspace') }}/.cache/own/packages"

flags:
  send_anonymous_usage_stats: false
  # A build that could not record its start must not replace a table.
  skip_nodes_if_on_run_start_fails: true
  # A model that a release adds must not take the place of a workspace's own of that name.
  require_ref_searches_node_package_before_root: true

on-run-start: "{{ require_own_schemas() }} {{ record_build_start() }}"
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
      +access: public
      +contract: {enforced: true}
      +materialized: quick_view

seeds:
  padelscout:
    +schema: seeds
    # A release may change a seed's columns; a plain reload would keep the old ones.
    +full_refresh: true
