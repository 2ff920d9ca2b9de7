models:
  - name: known_pages
    description: >
      One row per racket and page that is known to be about it, or likely to be, with no search.
    config: {tags: [read_by_python]}
    data_tests: [grain: {arguments: {key: [racket_id, url]}}]
    columns:
      - name: origin
        description: The operator's answer, a lead, a maker's page that the watch listed, or an offer.

  - name: queue
    description: One row per racket, with where it stands for `padelscout research`.
    config: {tags: [read_by_python]}
    data_tests: [grain: {arguments: {key: [racket_id]}}]
    columns:
      - name: state
        description: >
          `new`, `unfinished` (its worker is busy, or died), `retry` (from `retry_on`), `waiting`
          (three runs failed, so the operator must ask again), `deferred` or `refused`.
      - name: failed_runs
        description: Since its last run that did not fail.

unit_tests:
  - name: a_failed_run_is_tried_on_later_days_three_times_in_all
    model: queue
    given:
      - input: ref('scores')
        format: csv
        rows: |
          racket_id,decision
          fresh,research
          twice,research
          thrice,research
          recovered,research
          crashed,deferred
          dropped,deferred
          ambiguous,refused
      - input: ref('outcomes')
        format: csv
        rows: |
          run_id,racket_id,outcome,finished_at
          1,twice,failed,2026-03-01 08:00:00
          2,twice,failed,2026-03-02 23:59:00
          3,thrice,failed,2026-03-01 08:00:00
          4,thrice,failed,2026-03-02 08:00:00
          5,thrice,failed,2026-03-03 08:00:00
          6,recovered,failed,2026-03-01 08:00:00
          7,recovered,limited_evidence,2026-03-02 08:00:00
          8,dropped,failed,2026-03-02 08:00:00
      - input: source('research', 'runs')
        format: csv
        rows: |
          run_id,racket_id
          2,twice
          9,crashed
          10,ambiguous
          11,fresh
      - input: source('research', 'leases')
        format: csv
        rows: |
          run_id
          2
          9
          9
          10
    expect:
      format: csv
      rows: |
        racket_id,state,failed_runs,retry_on
        fresh,new,0,
        twice,retry,2,2026-03-03
        thrice,waiting,3,
        recovered,new,0,
        crashed,unfinished,0,
        dropped,deferred,1,
        ambiguous,refused,0,
