seeds:
  - name: price_rules
    description: One row, with the thresholds behind verdicts and drops. The site quotes them.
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
