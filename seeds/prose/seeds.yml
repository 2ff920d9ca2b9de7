seeds:
  - name: prose_words
    description: >
      One row per word or phrase that the prose gate knows. A word that is not here, and is not a
      name or a number of a cited claim, refuses its sentence. So the roles that only refuse need
      not be complete: they give a better reason, or catch a phrase made of plain words.
    config:
      column_types: {phrase: varchar, role: varchar, means: varchar}
    columns:
      - name: phrase
        description: Lower case. Regular plurals and verb forms of its last word are understood.
      - name: role
        description: >
          `plain` states nothing. `says` reports speech, `speaker` says whose, and `break` starts a
          clause that the last speaker no longer covers. `hedge` softens. `quality`, `material`,
          `part`, `unit`, `number`, `trial` and `backing` state something, and stand only if a cited
          claim licenses all that they mean. `first_person`, `negation`, `strong`, `comparison`,
          `cause` and `endorsement` never stand.
      - name: means
        description: The meanings that a cited claim must license, with spaces between them.

  - name: claim_wording
    description: >
      One row per fact that prose may state. A claim with no row here is never offered to the
      projector. Prices and stock have none, as the page shows today's.
    config:
      column_types: {value: varchar, needs: varchar, allows: varchar}
    columns:
      - name: value
        description: Empty where the value is a number or a name.
      - name: predicate
        description: What the racket does, with the verb in the infinitive.
      - name: needs
        description: Meanings that a sentence must hold to state the fact; the first is its heart.
      - name: allows
        description: Further meanings that such a sentence may hold.
