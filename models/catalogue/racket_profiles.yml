models:
  - name: racket_profiles
    description: One row per racket, with all that similar rackets and the adviser go by.
    data_tests: [grain: {arguments: {key: [racket_id]}}]
    columns:
      - {name: age_group, description: "`children` or `adults`, which includes women."}
      - {name: design, description: "Shared by a model's colours, years and generations."}
      - {name: known, description: A map of its undisputed specifications.}
      - {name: grams, description: The middle of its stated weight.}
      - {name: can_suit_beginners, description: "A beginner's page may offer it."}
      - {name: is_for_beginners, description: "Some shop says so, or says beginner to intermediate."}
      - {name: is_for_experts, description: Some shop says advanced. Both can be true.}
      - {name: last_price, description: "Its best price, or else the last that was not in doubt."}
      - {name: can_be_offered, description: "It can be bought, and its weight is a padel racket's."}
