models:
  - name: advice_budgets
    description: One row per budget that the adviser offers, in the site's currency. Null is no limit.
    data_tests: [grain: {arguments: {key: [budget], nullable: [budget]}}]

  - name: advice_answers
    description: One row per answer to a question of the adviser's, and age group.
    data_tests: [grain: {arguments: {key: [question, answer, age_group]}}]
    columns:
      - {name: attributes, description: What its rules look at. Null where it has none.}

  - name: advice_points
    description: One row per racket on sale, answer and attribute that a rule applies to.
    data_tests: [grain: {arguments: {key: [racket_id, question, answer, attribute]}}]
    columns:
      - {name: is_ruled_out, description: "A shop states a value that rules it out, even if disputed."}
      - {name: points, description: Null where the value is disputed.}

  - name: advice_picks
    description: >
      Up to five rows per set of answers (`who`, `level`, `style`, `strength`, `budget`): the rackets
      that fit it, each of another design.
    data_tests:
      - grain:
          arguments: {key: [who, level, style, strength, budget, position], nullable: [budget]}
    columns:
      - name: position
        description: By points, then by number of shops, then by price. A family's second comes last.

unit_tests:
  - name: budgets_are_in_the_sites_currency
    model: advice_budgets
    given:
      - {input: "ref('currency_budgets')", rows: [{currency: EUR, budgets: 50 100}, {currency: SEK, budgets: 600 1000}]}
      - {input: "ref('stg_feeds')", rows: [{currency: SEK, is_configured: true}]}
      - {input: "ref('best_prices')", rows: [{price: 1234}]}
    expect:
      rows: [{budget: 600}, {budget: 1000}, {budget: null}]

  - name: a_currency_with_no_budgets_takes_round_figures_from_the_market
    model: advice_budgets
    given:
      - {input: "ref('currency_budgets')", rows: [{currency: EUR, budgets: 50 100}]}
      - {input: "ref('stg_feeds')", rows: [{currency: CZK, is_configured: true}]}
      - {input: "ref('best_prices')", rows: [{price: 1234}, {price: 2890}, {price: 3100}, {price: 6400}]}
    expect:
      rows: [{budget: 1000}, {budget: 3000}, {budget: 6000}, {budget: null}]
