padelscout:
  target: workspace
  outputs:
    workspace:
      type: duckdb
      path: "{{ env_var('PADELSCOUT_WORKSPACE', 'workspace') }}/warehouse.duckdb"
      threads: 2
      settings:
        TimeZone: UTC
        memory_limit: "{{ env_var('PADELSCOUT_BUILD_MEMORY_MB', '2000') }}MB"
      plugins:
        - module: warehouse.dbt_plugin
      retries:
        connect_attempts: 6
