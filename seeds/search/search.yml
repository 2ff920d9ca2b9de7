seeds:
  - name: buyers_words
    description: >
      One row per list of phrases that buyers type into search, and that neither titles nor the
      reader have. Phrases are written as in `specification_words`. `attribute` is a parameter of
      the finder. docs/search.md explains the roles.
    config:
      column_types: {language: varchar, value: varchar}
