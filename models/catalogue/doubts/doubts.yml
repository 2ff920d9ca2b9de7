models:
  - name: price_steps
    description: >
      One row per price span of a product whose prices were ever a leap apart, or that the operator
      has answered about. A product is a racket, or a listing that has none.
    data_tests: [grain: {arguments: {key: [step_id]}}]
    columns:
      - name: ended_on
        description: The day of the first run that no longer had it.
      - name: until_day
        description: The last day on which it speaks for its shop, seen or remembered.
      - name: level_number
        description: >
          Counts a shop's levels for the product. A level starts with a listing, and at each leap
          from the listing's price before, whether that was believed or not.
      - name: is_right
        description: The operator's answer. Null if there is none.
      - name: can_confirm
        description: It is no slip, nor wildly off its shop's first likely price.

  - name: price_witnesses
    description: One row per step that another shop had a price beside, on any of its days.
    data_tests: [grain: {arguments: {key: [step_id]}}]
    columns:
      - name: has_near_price
        description: One of those prices confirms it.
      - name: is_in_reach
        description: One of them was no more than a leap away.
      - name: has_rival_in_reach
        description: And a buyer could pay that one, which is what a leap needs.
      - name: far_step_ids
        description: Those that were further.

  - name: price_leaps
    description: One row per step, held against the last price of its shop that was believed.
    data_tests: [grain: {arguments: {key: [step_id]}}]
    columns:
      - name: is_kept
        description: A later day's feed changed elsewhere, and kept this price.
      - name: is_believed
        description: It is no leap, or a confirmed one. It may yet be far from the other shops'.

  - name: price_doubts
    description: One row per price span that counts for nothing.
    config: {tags: [read_by_python]}
    data_tests: [grain: {arguments: {key: [listing_id, first_run_number]}}]
    columns:
      - name: doubt
        description: >
          `leap` from its shop's past; `far_below` or `far_above` the other shops; `corrected`, for a
          shop's first price that its later ones show up; or `slip`, on the operator's word.

  - name: price_questions
    description: One row per offer that would count but for a doubt that nobody has answered.
    config: {tags: [read_by_python]}
    data_tests: [grain: {arguments: {key: [listing_id]}}]
