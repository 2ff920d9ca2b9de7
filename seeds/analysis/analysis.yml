seeds:
  - name: analysis_rules
    description: One row, with the thresholds behind the sentences that need no research.
    columns:
      - {name: min_field_size, description: Fewer rackets than this are no field to stand in.}
      - name: notable_grams
        description: A racket is light or heavy when the middle of its range is this far from the median.
      - name: notable_percent
        description: The heavier must also outnumber the lighter by this share of the field, or the reverse.
      - name: price_end_percent
        description: A racket is cheap when this share of the field costs more, and dear when it costs less.
      - {name: rare_percent, description: A design that less of the field has is unusual.}
      - {name: min_saving_percent, description: What the same build must save to be named.}
      - {name: same_build_needs, description: What both rackets must state alike to have the same build.}
      - {name: most_builds_tried, description: The cheaper rackets that one is held against.}
      - {name: most_meanings, description: General sentences on one page.}

  - name: meanings
    description: >
      One row per general sentence, with a column for each shipped language. The site knows it as the
      word `general.ATTRIBUTE.MEANING`, which a workspace may change or translate.
    columns:
      - {name: position, description: A page takes the first attributes that its table knows.}
      - {name: for_values, description: "The values that it explains, or null for any."}
