models:
  - name: racket_terms
    description: >
      One row per racket on sale, with all that a filter can ask of it. The macro
      `fitting_rackets` reads it, for lists, topics and guides.
    data_tests: [grain: {arguments: {key: [racket_id]}}]
    columns:
      - {name: standing, description: "Its place: at the most shops first, and then the cheapest."}
      - {name: price, description: "Its best price, before shipping."}
      - {name: grams, description: The middle of its stated weight. Null where that is disputed.}
      - {name: terms, description: "Each of the finder's filters that it meets, as `shape=round`."}

  - name: guide_choices
    description: >
      One row per filter that the operator has ever chosen for a guide. It is a view, so a choice
      has its list at once.
    config: {tags: [read_by_python]}
    data_tests: [grain: {arguments: {key: [filter]}}]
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
    config: {tags: [read_by_python]}
    data_tests: [grain: {arguments: {key: [filter]}}]

unit_tests:
  - name: a_racket_fits_only_a_filter_whose_every_part_it_meets
    model: guide_choices
    given:
      - {input: "ref('page_rules')", rows: [{min_guide_listed: 3}]}
      - input: ref('racket_terms')
        format: sql
        rows: |
          select * from (values
              ('round', 2, false, 99.99, 359.5, ['shape=round', 'brand=nox']),
              ('at_the_sum', 1, false, 100, 360, ['shape=round', 'for=women']),
              ('unstated', 3, false, 50, null, ['brand=nox']),
              ('childs', 4, true, 30, 300, ['shape=round', 'for=children'])
          ) as rackets (racket_id, standing, is_for_children, price, grams, terms)
      - {input: "source('operator', 'answer_undos')", rows: []}
      - input: source('operator', 'guide_choices')
        format: csv
        rows: |
          filter
          shape=round
          max=100
          min=100
          brand=nox&shape=round
          for=children&shape=round
          weight=350-359
          colour=red&shape=round
          max=cheap
    expect:
      format: sql
      rows: |
        select *, 3 as min_listed, null as most_described, null as most_listed,
            false as is_chosen, null as guide_choice_id
        from (values
            ('shape=round', ['at_the_sum', 'round']),
            ('max=100', ['round', 'unstated']),
            ('min=100', ['at_the_sum']),
            ('brand=nox&shape=round', ['round']),
            ('for=children&shape=round', ['childs']),
            ('weight=350-359', ['round']),
            ('colour=red&shape=round', []),
            ('max=cheap', [])
        ) as lists (filter, racket_ids)
