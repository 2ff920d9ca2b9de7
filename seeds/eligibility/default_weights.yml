seeds:
  - name: default_weights
    description: >
      One row per number that eligibility uses, with the range in which the operator may set it.
    config:
      column_types: {value: double}
