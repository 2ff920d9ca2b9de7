models:
  - name: comparable_rackets
    description: One row per racket that an analysis may compare. Most columns are those of `racket_profiles`.
    data_tests: [grain: {arguments: {key: [racket_id]}}]
    columns:
      - name: stated
        description: Its undisputed specifications by attribute, each with who states it. Null if it has none.

  - name: racket_standings
    description: >
      One row per racket and kind of sentence about where it stands in its field: the rackets on sale
      of its age group that state the same attributes.
    config: {access: public, contract: {enforced: true}}
    data_tests: [grain: {arguments: {key: [racket_id, kind]}, config: {severity: error}}]
    columns:
      - {name: racket_id, data_type: varchar, description: '{{ doc("racket_id") }}'}
      - {name: kind, data_type: varchar, description: '{{ doc("standing_kind") }}'}
      - {name: verdict, data_type: varchar, description: '{{ doc("standing_verdict") }}'}
      - {name: attributes, data_type: "varchar[]", description: '{{ doc("standing_attributes") }}'}
      - {name: stated_values, data_type: "varchar[]", description: '{{ doc("standing_stated_values") }}'}
      - {name: shops, data_type: "varchar[][]", description: '{{ doc("standing_shops") }}'}
      - {name: price, data_type: "decimal(12, 2)", description: '{{ doc("standing_price") }}'}
      - {name: age_group, data_type: varchar, description: '{{ doc("standing_age_group") }}'}
      - {name: field_year, data_type: integer, description: '{{ doc("standing_field_year") }}'}
      - {name: field_size, data_type: bigint, description: '{{ doc("standing_field_size") }}'}
      - {name: below_count, data_type: bigint, description: '{{ doc("standing_below_count") }}'}
      - {name: alike_count, data_type: bigint, description: '{{ doc("standing_alike_count") }}'}
      - {name: above_count, data_type: bigint, description: '{{ doc("standing_above_count") }}'}
      - {name: percent, data_type: bigint, description: '{{ doc("standing_percent") }}'}
      - {name: median_price, data_type: "decimal(12, 2)", description: '{{ doc("standing_median_price") }}'}
      - {name: median_grams, data_type: integer, description: '{{ doc("standing_median_grams") }}'}
      - name: has_operators_word
        data_type: boolean
        description: '{{ doc("standing_has_operators_word") }}'

  - name: cheaper_builds
    description: >
      One row per racket on sale and other that may have its build for less: it states the same of what
      `same_build_needs` names, and costs no more.
    data_tests: [grain: {arguments: {key: [racket_id, other_racket_id]}}]

  - name: racket_contrasts
    description: Up to two rows per racket, each of which holds it against one other.
    config: {access: public, contract: {enforced: true}}
    data_tests: [grain: {arguments: {key: [racket_id, kind]}, config: {severity: error}}]
    columns:
      - {name: racket_id, data_type: varchar, description: '{{ doc("racket_id") }}'}
      - {name: kind, data_type: varchar, description: '{{ doc("contrast_kind") }}'}
      - {name: other_racket_id, data_type: varchar, description: '{{ doc("contrast_other_racket_id") }}'}
      - {name: same_attributes, data_type: "varchar[]", description: '{{ doc("contrast_same_attributes") }}'}
      - name: different_attributes
        data_type: varchar[]
        description: '{{ doc("contrast_different_attributes") }}'
      - {name: main_attributes, data_type: "varchar[]", description: '{{ doc("contrast_main_attributes") }}'}
      - name: cells
        data_type: >-
          struct("attribute" varchar, outcome varchar, "value" varchar, shops varchar[], other_value
          varchar, other_shops varchar[])[]
        description: '{{ doc("contrast_cells") }}'
      - {name: price, data_type: "decimal(12, 2)", description: '{{ doc("contrast_price") }}'}
      - {name: other_price, data_type: "decimal(12, 2)", description: '{{ doc("contrast_other_price") }}'}
      - {name: saving, data_type: "decimal(15, 2)", description: '{{ doc("contrast_saving") }}'}
      - {name: counts_shipping, data_type: boolean, description: '{{ doc("contrast_counts_shipping") }}'}
