seeds:
  - name: page_rules
    description: One row, with the thresholds that decide which lists and pairs get a page.
    columns:
      - {name: min_listed, description: Rackets on sale that a new list needs.}
      - {name: min_players_listed, description: "The same, for a player's list."}
      - {name: min_crossing_listed, description: "The same, for a topic under a budget."}
      - name: min_kept_listed
        description: What a published list needs to stay. It is lower, so that lists do not flicker.
      - {name: most_cards, description: Rackets that a list's page shows.}
      - name: min_budget_percent
        description: A new budget must have this share of the rackets on sale under it.
      - name: max_budget_percent
        description: A budget with more than this share under it narrows nothing.
      - {name: min_pair_facts, description: Undisputed attributes that both of a pair must have.}
      - {name: most_pairs_each, description: A racket in this many pairs gets no new neighbour.}
      - {name: most_similar_pairs, description: Pairs of similar rackets on the whole site.}
      - {name: most_year_pairs, description: Pairs of successive years on the whole site.}
      - {name: most_shop_cards, description: Rackets in each part of a shop's page.}
      - {name: min_guide_listed, description: "With fewer rackets, a guide says so and is not indexed."}
      - {name: most_guide_described, description: Rackets that a guide describes in full.}
      - {name: most_guide_listed, description: "Rackets that a guide names, described or not."}

  - name: list_topics
    description: One row per list that is made from one attribute. Its words are in landing.toml.
    columns:
      - {name: topic, description: "Its address, below `lists/`."}
      - {name: kind, description: The heading that it stands under in the index.}
      - {name: attribute, description: "A specification, or `audience`."}
      - {name: value, description: "What a racket must state, as the finder filters by it."}
      - {name: finder_query, description: The same choice in the finder.}
      - {name: has_budgets, description: It is crossed with each budget.}
