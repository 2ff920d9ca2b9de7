sources:
  - name: research
    tables:
      - name: model_requests
      - name: model_replies

models:
  - name: stg_model_calls
    description: One row per request to a model or a search engine, failed ones too.
    config: {tags: [read_by_python]}
    data_tests: [grain: {arguments: {key: [call_id]}}]
    columns:
      - name: run_id
        description: The research run. Null for the watch's calls.
      - name: cost
        description: >
          In the currency of the configured prices. Null when a price is not set, or the server
          did not say what it used, as after a time-out.
      - name: most_cost
        description: The cost, or the call's worst case where the cost is unknown.
      - name: failure_class
        description: Null for a usable reply. `interrupted` while no reply has been recorded.
