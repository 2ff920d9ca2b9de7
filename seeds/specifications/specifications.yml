seeds:
  - name: specification_values
    description: >
      One row per allowed value of an attribute. Weight is a range of grams, and has no rows.
    columns:
      - name: broader
        description: The value that this one refines. The two do not disagree.

  - name: specification_words
    description: >
      One row per phrase that means a value of an attribute, in any language: lower case, with no
      accents or punctuation. Where phrases overlap, the longest wins.

  - name: specification_cues
    description: One row per phrase that shows whether words state a specification.
    columns:
      - name: role
        description: >
          `name` names the attribute anywhere, and `heading` only as a feed's column. A `link` is
          one word that may stand between a name and its value. A sentence with a `hedge` may be
          about something else, and states nothing.
