models:
  - name: racket_terms
    description: >
      One row per racket on sale, with all that a filter can ask of it. The macro
      `fitting_rackets` reads it, for lists, topics and guides.
    columns:
      - {name: standing, description: "Its place: at the most shops first, and then the cheapest."}
      - {name: price, description: "Its best price, before shipping."}
      - {name: grams, description: The middle of its stated weight. Null where that is disputed.}
      - {name: terms, description: "Each of the finder's filters that it meets, as `shape=round`."}
