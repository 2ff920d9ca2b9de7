seeds:
  - name: watch_rules
    description: One row per rule that can set an item aside, with its step in a hand check.
