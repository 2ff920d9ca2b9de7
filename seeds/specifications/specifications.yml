seeds:
  - name: specification_values
    description: >
      One row per allowed value of an attribute. Weight is a range of grams, and has no rows.
    columns:
      - name: broader
        description: The value that this one refines. The two do not disagree.
