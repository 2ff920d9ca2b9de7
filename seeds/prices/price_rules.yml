seeds:
  - name: price_rules
    description: One row, with the thresholds behind doubts, verdicts and drops.
    config:
      column_types:
        verdict_days: integer
        min_covered_days: integer
        min_change_percent: integer
        drop_days: integer
        history_days: integer
        memory_days: integer
        near_ratio: decimal(4, 2)
        leap_ratio: decimal(4, 2)
        wide_ratio: decimal(4, 2)
        slip_ratio: decimal(4, 2)
    columns:
      - name: verdict_days
        description: How far back a verdict looks, and how long a drop is kept.
      - name: min_covered_days
        description: Days on which every compared offer had a price. With fewer it is too early.
      - name: min_change_percent
        description: A smaller difference is no drop, and leaves a price usual.
      - name: drop_days
        description: A drop is measured from the lowest price in this many days before it.
      - name: history_days
        description: How much history a page shows.
      - name: near_ratio
        description: Another shop's price confirms one that is within this ratio of it.
      - name: leap_ratio
        description: Beyond this ratio a price leaps from its past, or is far from another shop's.
      - name: wide_ratio
        description: Two true prices are seldom further apart. Time alone confirms no wider leap.
      - name: slip_ratio
        description: A price this far from its shop's first likely one confirms no other shop's.
      - name: memory_days
        description: How long a price that was last seen still speaks for or against other shops'.

  - name: likely_prices
    description: >
      What nearly every new racket costs, by currency. No price is doubted for lying outside it.
      It only helps to tell which of two prices that are far apart is the wrong one.
