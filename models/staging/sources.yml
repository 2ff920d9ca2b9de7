sources:
  - name: raw
    description: What the feeds said. Rows are added, never edited.
    tables:
      - name: runs
        description: One row per attempt to land a feed, failed ones too.
        config:
          # These limits are those of a feed with the default max_silent_days. Another feed's move
          # with its own setting.
          loaded_at_query: "{{ least_fresh_feed(source_node.freshness) }}"
          freshness:
            warn_after: {count: 36, period: hour}
            error_after: {count: 3, period: day}
      - name: items
        description: One row per distinct item document, without its price and stock.
      - name: sightings
        description: One row per item per landed run.
      - name: page_looks
        description: One row per page that a crawl tried, with what came of it.
      - name: page_items
        description: One row per distinct set of items that a page held, as JSON.
      - name: contradictions
        description: One row per item of the last good run that a later run says otherwise of.

  - name: operator
    description: What the operator said. Rows are added, never edited; an undo is a new row.
    tables:
      - name: run_voids
        description: One row each time a run is voided, or the void undone.
      - name: feed_settings
        description: One row each time a feed's settings change.
      - name: answers
        description: One row per act of the operator's on identity.
      - name: answer_undos
        description: One row each time an answer is undone or redone.
      - name: decisions
        description: One row per listing that an answer decides.
      - name: price_answers
        description: One row per price that the operator called right, or a slip.
      - name: guide_choices
        description: One row each time an angle is chosen for a guide, or dropped.
      - name: redirects
        description: One row each time an old site's address is given a target, or loses it.
      - name: words
        description: One row per word that an answer teaches.
