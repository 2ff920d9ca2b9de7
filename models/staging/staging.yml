models:
  - name: stg_clock
    description: One row, holding the time as of which everything is built.
    config: {tags: [read_by_python]}
    data_tests: [grain: {arguments: {key: []}}]
  - name: stg_runs
    description: >
      One row per run up to the clock. A run is good if it did not fail and is not void;
      `run_number` counts a feed's good runs in the order of the times that they describe.
    config: {tags: [read_by_python]}
    data_tests: [grain: {arguments: {key: [run_id]}}]
  - name: stg_feeds
    description: One row per feed that was ever configured, with its latest settings.
    config: {tags: [read_by_python]}
    data_tests: [grain: {arguments: {key: [retailer]}}]
    columns:
      - name: shop_id
        description: Its group, or else its own key. Whatever counts shops counts these.
  - name: stg_items
    description: One row per distinct item document.
    data_tests: [grain: {arguments: {key: [item_id]}}]
  - name: stg_sightings
    description: One row per item per good run, at the price that was charged then.
    data_tests: [grain: {arguments: {key: [run_id, item_id]}}]
  - name: stg_answers
    description: One row per answer of the operator's, undone or not.
    config: {tags: [read_by_python]}
    data_tests: [grain: {arguments: {key: [answer_id]}}]
  - name: stg_decisions
    description: One row per decision whose answer stands.
    data_tests: [grain: {arguments: {key: [decision_id]}}]

unit_tests:
  - name: a_sale_price_is_charged_only_within_its_window
    model: stg_sightings
    given:
      - input: ref('stg_runs')
        format: csv
        rows: |
          run_id,sightings_run_id,observed_at,is_good
          1,1,2026-05-31 12:00:00,true
          2,1,2026-06-15 12:00:00,true
          3,1,2026-06-16 00:00:00,true
          4,1,2026-06-17 00:00:00,false
      - input: source('raw', 'sightings')
        format: csv
        rows: |
          run_id,item_id,price,sale_price,sale_starts_at,sale_ends_before
          1,1,249.95,179.95,2026-06-01 00:00:00,2026-06-16 00:00:00
    expect:
      format: csv
      rows: |
        run_id,price,list_price
        1,249.95,
        2,179.95,249.95
        3,249.95,

  - name: failed_void_and_future_runs_are_not_good
    model: stg_runs
    given:
      - input: ref('stg_clock')
        rows: [{as_of: "2026-03-10"}]
      - input: source('raw', 'runs')
        format: csv
        rows: |
          run_id,retailer,looked_at,feed_dated_at,status,sightings_run_id
          1,shop,2026-03-05,2026-03-04,landed,1
          2,shop,2026-03-06,,failed,
          3,shop,2026-03-07,,landed,3
          4,shop,2026-03-08,,unchanged,3
          5,shop,2026-03-01,2031-01-01,landed,5
          6,shop,2026-03-11,,landed,6
      - input: source('raw', 'sightings')
        rows: []
      - input: source('operator', 'feed_settings')
        rows: []
      - input: source('operator', 'run_voids')
        format: csv
        rows: |
          void_id,run_id,is_void
          1,1,true
          2,1,false
          3,3,true
    expect:
      format: csv
      rows: |
        run_id,observed_at,is_good,run_number
        1,2026-03-04,true,2
        2,2026-03-06,false,
        3,2026-03-07,false,
        4,2026-03-08,false,
        5,2026-03-01,true,1
