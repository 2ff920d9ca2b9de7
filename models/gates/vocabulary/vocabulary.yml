models:
  - name: claim_vocabulary
    description: >
      One row per value that a claim may state. An attribute whose value is a figure or a name has
      one row, with a null `value` and a `value_format`.
    config: {tags: [read_by_python]}
    data_tests: [grain: {arguments: {key: [claim_type, attribute, value], nullable: [value]}}]
    columns:
      - name: min_score
        description: With `max_score`, the shares of a scale at which a score states this value.
      - name: anchors
        description: In words, the accepted facts of which any one would make it plausible.
