models:
  - name: public_racket_feeds
    description: One row per racket, with what its Atom feed holds.
    config: {tags: [read_by_python]}
    data_tests: [grain: {arguments: {key: [racket_id]}, config: {severity: error}}]
    columns:
      - {name: racket_id, data_type: varchar, description: '{{ doc("racket_id") }}'}
      - name: updated_day
        data_type: date
        description: The day of its latest drop or, with none, the day it was first seen.
      - name: drops
        data_type: >-
          struct("day" date, shop varchar, price decimal(12, 2), previous_price decimal(12, 2),
          "percent" bigint, added_shipping decimal(13, 2))[]
        description: Its rows of `price_drops` that still hold, the latest first.

unit_tests:
  - name: a_feed_has_only_the_drops_that_still_hold
    model: public_racket_feeds
    given:
      - input: ref('rackets')
        format: csv
        rows: |
          racket_id,first_seen_at
          never_fell,2026-01-01 06:00:00
          fell,2026-01-01 06:00:00
          rose_again,2026-01-02 06:00:00
      - input: ref('price_drops')
        format: csv
        rows: |
          racket_id,day,is_current
          fell,2026-02-01,true
          fell,2026-02-10,true
          fell,2026-02-20,false
          rose_again,2026-02-01,false
    expect:
      format: csv
      rows: |
        racket_id,updated_day
        never_fell,2026-01-01
        fell,2026-02-10
        rose_again,2026-01-02
