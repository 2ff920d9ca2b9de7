models:
  - name: advice_budgets
    description: One row per budget that the adviser offers, in the site's currency. Null is no limit.

  - name: advice_answers
    description: One row per answer to a question of the adviser's, and age group.
    columns:
      - {name: attributes, description: What its rules look at. Null where it has none.}

  - name: advice_points
    description: One row per racket on sale, answer and attribute that a rule applies to.
    columns:
      - {name: is_ruled_out, description: "A shop states a value that rules it out, even if disputed."}
      - {name: points, description: Null where the value is disputed.}

  - name: advice_picks
    description: >
      Up to five rows per set of answers (`who`, `level`, `style`, `strength`, `budget`): the rackets
      that fit it, each of another design.
    columns:
      - name: position
        description: By points, then by number of shops, then by price. A family's second comes last.
