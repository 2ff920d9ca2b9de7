models:
  - name: price_moves
    description: >
      One row per live offer whose price changed on the clock's day. `move` is `down` or `up` from
      its last believed price, or `doubted` while the new price is in doubt.
    config: {tags: [read_by_python]}
    data_tests: [grain: {arguments: {key: [listing_id]}}]
