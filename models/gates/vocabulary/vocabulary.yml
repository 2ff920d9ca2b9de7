models:
  - name: claim_vocabulary
    description: >
      One row per value that a claim may state. An attribute whose value is a figure or a name has
      one row, with a null `value` and a `value_format`.

  - name: claim_phrases
    description: >
      One row per phrase that states an attribute's value, as plain words without their links.
    columns:
      - name: open_side
        description: The side on which a neighbouring attribute could own the value instead.

  - name: passage_cues
    description: One row per cue and role, as plain words.

  - name: name_words
    description: One row per word that helps to find where a racket's name starts and ends.
