sources:
  - name: operator
    tables:
      - name: category_answers
        description: One row per category of a shop's that the operator called rackets, or not.

models:
  - name: category_steps
    description: One row per category and step of its path, as `Palas` in `Padel > Palas`.
    data_tests: [grain: {arguments: {key: [category, place]}}]

  - name: category_step_words
    description: One row per step's text, with its words. Compound words are cut in two.
    data_tests: [grain: {arguments: {key: [text_id]}}]

  - name: category_step_kinds
    description: >
      One row per step's text, with the product, the sport and the audiences that it names.
    data_tests: [grain: {arguments: {key: [step]}}]

  - name: category_kinds
    description: One row per category, with the kind that its path names; null if it names none.
    data_tests: [grain: {arguments: {key: [category]}}]
  - name: item_clues
    description: One row per item seen, with what its title, category and price suggest.
    data_tests: [grain: {arguments: {key: [item_id]}}]
  - name: item_texts
    description: >
      One row per item with a description or attributes, whose title and category leave it open
      whether it is a padel racket.
    data_tests: [grain: {arguments: {key: [item_id]}}]
  - name: item_descriptions
    description: One row per such text, with the specifications and sports that it mentions.
    data_tests: [grain: {arguments: {key: [item_id]}}]
  - name: item_evidence
    description: One row per item seen, with its own sign of being a racket, or what speaks against.
    data_tests: [grain: {arguments: {key: [item_id]}}]
  - name: item_company
    description: >
      One row per feed, category and day on which it gained an item, with what the feed and the
      category held by then.
    data_tests: [grain: {arguments: {key: [retailer, category, first_day], nullable: [category]}}]
  - name: item_signs
    description: One row per item seen, judged by its own evidence and its company on its first day.
    data_tests: [grain: {arguments: {key: [item_id]}}]
  - name: listing_signs
    description: One row per listing, with its items' best sign and the operator's word over it.
    data_tests: [grain: {arguments: {key: [listing_id]}}]
  - name: listing_kinds
    description: One row per listing, with its kind as the ladder takes it.
    config: {tags: [read_by_python]}
    data_tests: [grain: {arguments: {key: [listing_id]}}]
    columns:
      - name: listing_id
      - name: has_racket_sign
        description: Only such a listing creates a racket, or joins one by name.
      - name: racket_sign
        description: >
          `noun`, `category`, `specifications`, `line`, `company`, `operator`, or `published` for a
          page that stays while it is in doubt.
      - name: doubt
        description: Why it may be no racket, until the operator answers for its category.
      - name: is_answered_racket
        description: What the operator said of its category; null if no answer applies.
