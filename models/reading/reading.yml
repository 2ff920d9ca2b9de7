models:
  - name: reader_words
    description: One row per list of the reader's phrases. The operator's come last, and win.
    config: {tags: [read_by_python]}
    data_tests: [grain: {arguments: {key: [word_number]}}]

  - name: name_words
    description: >
      One row per word by which the reader finds a racket's name: the title rules' vocabulary, and
      the brands and lines that only the catalogue knows.
    config: {tags: [read_by_python]}
    data_tests: [grain: {arguments: {key: [phrase, brand], nullable: [brand]}}]

  - name: listing_texts
    description: One row per offer with words to read, from a feed that is trusted for them.
    config: {tags: [read_by_python]}
    data_tests: [grain: {arguments: {key: [listing_id]}}]

  - name: listing_readings
    description: One row per distinct such text, with its mentions.
    data_tests: [grain: {arguments: {key: [reading_id]}}]

  - name: page_texts
    description: One row per distinct title, language and text that research has stored.
    config: {tags: [read_by_python]}
    data_tests: [grain: {arguments: {key: [reading_id]}}]

  - name: page_readings
    description: >
      One row per such text, with its names and mentions. `ingest/_reader/readings.py` describes
      them. Research adds a row as a page lands, and a build renews those that are stale.
    config: {tags: [read_by_python]}
    data_tests: [grain: {arguments: {key: [reading_id]}}]

  - name: name_parts
    description: One row per name in any reading and brand, as the title rules read it.
    config: {tags: [read_by_python]}
    data_tests: [grain: {arguments: {key: [title, brand_hint], nullable: [brand_hint]}}]

  - name: new_name_parts
    description: The same for the names that have landed since, which research adds to that table.
    config: {tags: [read_by_python]}
    data_tests: [grain: {arguments: {key: [title, brand_hint], nullable: [brand_hint]}}]

  - name: racket_names
    description: One row per racket, with the words, codes and addresses of its listings.
    data_tests: [grain: {arguments: {key: [racket_id]}}]
    columns:
      - name: sibling_names
        description: The rackets, by key and year, whose whole name is a part of this one's.

  - name: page_racket_fits
    description: One row per reading and racket that a name in it could mean.
    config: {tags: [read_by_python]}
    data_tests: [grain: {arguments: {key: [reading_id, racket_id]}}]
    columns:
      - name: sure_names
        description: The names that mean this racket whoever's page it is.
      - name: fitting_names
        description: The names that mean it if the page is this racket's.
      - name: is_under_another_name
        description: Whether the title or main heading names a racket, and it cannot be this one.

  - name: page_rackets
    description: Those rows, stored. Research adds a page's as it lands.
    config: {tags: [read_by_python]}
    data_tests: [grain: {arguments: {key: [reading_id, racket_id]}}]

unit_tests:
  - name: a_name_needs_no_year_where_the_ladder_joined_it_to_a_dated_one
    model: racket_names
    given:
      - input: ref('rackets')
        rows:
          - {racket_id: dated_first, model_key: a}
          - {racket_id: undated_first, model_key: b}
          - {racket_id: by_barcode, model_key: c}
          - {racket_id: has_namesake, model_key: d}
          - {racket_id: namesake, model_key: d}
      - input: ref('listing_parts')
        rows:
          - {listing_id: dated, model_year: 2025}
          - {listing_id: undated}
      - input: ref('resolutions')
        format: csv
        rows: |
          racket_id,listing_id,rung
          dated_first,dated,created
          dated_first,undated,name
          undated_first,undated,created
          undated_first,dated,name
          by_barcode,undated,created
          by_barcode,dated,barcode
          has_namesake,undated,created
          has_namesake,dated,name
          namesake,dated,created
    expect:
      format: csv
      rows: |
        racket_id,needs_no_year
        dated_first,true
        undated_first,true
        by_barcode,false
        has_namesake,false
        namesake,false
