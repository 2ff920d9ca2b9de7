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
          clause that the last speaker no longer covers. `hedge` softens. `first_person`, `strong`,
          `comparison` and `cause` never stand. The rest stand only if they have a meaning, and a cited
          claim licenses it: a `trait` (power), a `finding` (powerful), a `degree` (little), an
          `audience` (beginners), a `negation` (not), a `warning` (avoid), and `quality`, `material`,
          `part`, `unit`, `number`, `trial`, `backing` and `endorsement`.
      - name: means
        description: >
          The meanings that a cited claim must license, with spaces between them. A `plain` or `says`
          word needs no licence, and here tells `prose_phrases` its job: a `pause`, `conjunction` or
          `contrast` may end a phrase, a `filler` may stand inside a list, a word that `blurs` may not
          stand beside a score, and "not" may stand before an `opinion` ("does not think").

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
