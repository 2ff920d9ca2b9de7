seeds:
  - name: brands
    description: One row per brand, and one more for each other spelling of it.
  - name: model_words
    description: One row per word or phrase that names a line or a model of a brand.
    config:
      column_types: {model_word: varchar}
  - name: title_words
    description: >
      One row per word or phrase with a role in titles, for one brand or, with none, for all.
      `means` is an alias's word, a version's year, a product's kind, or how a page spells it.
    config:
      column_types: {phrase: varchar, means: varchar}
  - name: optional_words
    description: >
      One row per word that adds nothing to a brand's title which also has every word of `beside`
      (joined by +). Bullpadel's Elite, for one, is only made as a woman's racket. A row with no
      brand holds for all.
    config:
      column_types: {word: varchar}
  - name: link_words
    description: >
      One row per word that is noise before a player's name, and may mean something elsewhere.
  - name: season_rules
    description: One row. `launch_month` is the month from which shops list next year's models.
  - name: unusable_barcodes
    description: One row per pattern of 14 digits that passes its check digit and names no product.
  - name: refusals
    description: One row per reason that the ladder gives, in plain words.
