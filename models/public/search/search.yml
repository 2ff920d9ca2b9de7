models:
  - name: public_search_terms
    description: One row per racket, with what finds it beside its name.
    config: {tags: [read_by_python]}
    data_tests: [grain: {arguments: {key: [racket_id]}, config: {severity: error}}]
    columns:
      - {name: racket_id, data_type: varchar, description: '{{ doc("racket_id") }}'}
      - name: other_words
        data_type: varchar[]
        description: Words of its aliases and its shops' titles that its name does not give.
      - name: players
        data_type: struct("name" varchar, slug varchar)[]
        description: Each player's `name`, and the `slug` that `?player=` takes.
      - name: codes
        data_type: varchar[]
        description: Its listings' barcodes, as 14 digits, and part numbers.

  - name: public_search_words
    description: >
      One row per phrase and meaning that search knows: from `vocabulary`, the reader's words and
      `buyers_words`. Words taught at the desk are among them.
    config: {tags: [read_by_python]}
    data_tests:
      - grain:
          arguments: {key: [phrase, role, brand, attribute, means], nullable: [brand, attribute, means]}
          config: {severity: error}
    columns:
      - name: phrase
        data_type: varchar
        description: What a buyer may type, in lower case and without accents.
      - name: role
        data_type: varchar
        description: >-
          What the phrase does, as in its source. A `whole` is a filter with no label beside it.
      - {name: brand, data_type: varchar, description: '{{ doc("brand") }}'}
      - name: attribute
        data_type: varchar
        description: The finder's parameter, for a word of a filter.
      - name: means
        data_type: varchar
        description: The filter's value, or the word of a name that it stands for.

  - name: public_finder_values
    description: One row per value of a specification that the finder filters by.
    config: {tags: [read_by_python]}
    data_tests: [grain: {arguments: {key: [attribute, value]}, config: {severity: error}}]
    columns:
      - {name: attribute, data_type: varchar, description: '{{ doc("attribute") }}'}
      - {name: value, data_type: varchar, description: A value that the finder offers for it.}
      - name: accepted_values
        data_type: varchar[]
        description: The stated values that pass this filter. They are itself, broader and narrower.
