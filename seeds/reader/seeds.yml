seeds:
  - name: specification_words
    description: >
      One row per list of phrases that name a specification, or give its value. docs/reader.md
      explains the roles, and how a phrase is written.
    config:
      column_types: &types {language: varchar, value: varchar, is_loose: boolean}

  - name: claim_words
    description: The same for how a racket plays, its scores, and whom it is for.
    config:
      column_types: *types

  - name: evidence_cues
    description: One row per list of phrases that change how a sentence of their language is read.
