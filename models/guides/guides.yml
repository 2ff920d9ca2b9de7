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

  - name: guide_choices
    description: >
      One row per filter that the operator has ever chosen for a guide. It is a view, so a choice
      has its list at once.
    columns:
      - {name: filter, description: "The finder's query string, as `level=beginner&max=100`."}
      - {name: racket_ids, description: "The rackets that fit, by most shops and then lowest price."}
      - {name: min_listed, description: "With `most_described` and `most_listed`, from `page_rules`."}
      - {name: is_chosen, description: The latest answer in force chose it.}
      - {name: guide_choice_id, description: That answer's row of `operator.guide_choices`.}

  - name: guide_previews
    description: >
      One row per filter that readers ask for, with the list that its guide would have. The columns
      are those of `guide_choices`. Only the desk reads it.
