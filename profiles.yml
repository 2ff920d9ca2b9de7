padelscout:
  target: workspace
  outputs:
    workspace:
      type: duckdb
      path: "{{ env_var('PADELSCOUT_WORKSPACE', 'workspace') }}/warehouse.duckdb"
      threads: 2
      settings:
        TimeZone: UTC
      plugins:
        - module: warehouse.dbt_plugin
      retries:
        connect_attempts: 6
