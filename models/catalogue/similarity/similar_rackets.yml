models:
  - name: likeness_profiles
    description: One row per racket with enough known attributes to compare, those as numbers.
    data_tests: [grain: {arguments: {key: [racket_id]}}]

  - name: likeness_pairs
    description: >
      One row per racket and other racket of a fitting kind that is on sale near its price.
    data_tests: [grain: {arguments: {key: [number, other_number]}}]

  - name: likeness_scores
    description: One row per such pair that shares enough, with its score.
    data_tests: [grain: {arguments: {key: [number, other_number]}}]

  - name: similar_rackets
    description: >
      Up to six rows per racket: other models on sale near its price, for the same age and no
      opposite level, that share at least two known attributes with it, and differ in none of
      shape, balance and weight.
    config: {access: public, contract: {enforced: true}}
    data_tests:
      - grain:
          arguments: {key: [racket_id, similar_racket_id]}
          config: {severity: error}
    columns:
      - {name: racket_id, data_type: varchar, description: '{{ doc("racket_id") }}'}
      - name: similar_racket_id
        data_type: varchar
        description: A racket on sale that is like it.
      - name: position
        data_type: bigint
        description: >-
          First the most alike of the cheaper ones, if there is one. Then the most alike, and among
          equals the nearest in price.
      - name: shared_attributes
        data_type: varchar[]
        description: What both are stated to have.
      - name: different_attributes
        data_type: varchar[]
        description: >-
          What is stated of both, and differs. "Carbon" neither equals nor differs from "carbon
          12K".
      - name: is_cheaper
        data_type: boolean
        description: Both can be bought, and the similar racket's best price is lower.
