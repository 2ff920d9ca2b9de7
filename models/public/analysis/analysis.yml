models:
  - name: public_standings
    description: The rows of `racket_standings`.
    config: {tags: [read_by_python]}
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

  - name: public_contrasts
    description: The rows of `racket_contrasts`.
    config: {tags: [read_by_python]}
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

  - name: public_meanings
    description: >
      One row per attribute and value that a general sentence explains. A null value stands for any.
      The page looks its own values up here, as research may have changed them since the build.
    config: {tags: [read_by_python]}
    data_tests:
      - grain:
          arguments: {key: [attribute, value], nullable: [value]}
          config: {severity: error}
    columns:
      - {name: attribute, data_type: varchar, description: '{{ doc("attribute") }}'}
      - name: value
        data_type: varchar
        description: The value that it explains, or null for any.
      - name: meaning
        data_type: varchar
        description: "The sentence's key: the site's word for it is `general.ATTRIBUTE.MEANING`."
      - name: position
        data_type: integer
        description: A page takes the first attributes that it knows, in this order.
      - name: most_meanings
        data_type: integer
        description: How many general sentences one page may have.
