sources:
  - name: raw
    tables:
      - name: query_files
        description: One row per file of search queries that was loaded.
      - name: search_queries
        description: One row per query of such a file, with its figures for the latest period.

  - name: research
    tables:
      - name: topic_searches
        description: One row per search for an intent, made or failed.
      - name: topic_pages
        description: One row per result of such a search that was opened, read or not.
      - name: topic_proposals
        description: One row each time that a model was to say what a search's pages offer.

models:
  - name: topic_words
    description: >
      One row per phrase that the rules know in a query: `query_words`, the finder's words, and the
      catalogue's brands, players and lines.
    data_tests: [grain: {arguments: {key: [phrase]}}]
    columns:
      - {name: role, description: What it does by itself. See docs/topics.md.}
      - {name: label_of, description: The finder's parameter that it can be the label of.}
      - {name: labelled_terms, description: "What it may ask for beside a label, as `balance=low`."}
      - {name: line_of, description: "The brands, as slugs, that have a line of this name."}

  - name: asked_queries
    description: One row per query of the latest file.
    data_tests: [grain: {arguments: {key: [query]}}]

  - name: query_phrases
    description: One row per query and phrase, number or unknown word, in order of `place`.
    data_tests: [grain: {arguments: {key: [query, place]}}]

  - name: query_wishes
    description: One row per query and phrase that is no noise.
    data_tests: [grain: {arguments: {key: [query, place]}}]
    columns:
      - name: terms
        description: What it asks of the finder, as `max=100`. Null if that is unclear.

  - name: grouped_queries
    description: One row per query of the latest file, with its filter or the reason that it has none.
    data_tests: [grain: {arguments: {key: [query]}}]
    columns:
      - {name: filter, description: "The finder's query string, with its keys sorted."}
      - {name: doubt, description: The first rule that declined it. `reason` says so in words.}

  - name: intents
    description: One row per filter that readers ask for or, with no file, that they might.
    data_tests: [grain: {arguments: {key: [opportunity_id]}}]
    columns:
      - {name: opportunity_id, description: "Made from the filter alone, so it outlasts a file."}
      - {name: queries, description: "The readers' own words, most seen first."}
      - {name: position, description: "The site's mean place in the results, by impressions."}

  - name: opportunities
    description: >
      One row per intent, with what the catalogue can show for it, its score and its verdict.
      It reads no result page and no model's reply.
    config: {access: public, contract: {enforced: true}, tags: [read_by_python]}
    data_tests: [grain: {arguments: {key: [opportunity_id]}, config: {severity: error}}]
    columns:
      - name: opportunity_id
        data_type: varchar
        description: >-
          Its id, made from `filter`, so that it stays from one file of queries to the next.
      - name: rank
        data_type: bigint
        description: Those to write come first, and then the score decides.
      - name: filter
        data_type: varchar
        description: >-
          What its readers ask for, as the finder's query: `level=beginner&shape=round`.
      - name: queries
        data_type: varchar[]
        description: Its queries, the most seen first. Empty with no file of queries.
      - name: clicks
        data_type: bigint
        description: Its queries' clicks, added up; null with no file of queries.
      - name: impressions
        data_type: bigint
        description: How often the site was seen for its queries; null with no file of queries.
      - name: position
        data_type: double
        description: The site's mean place in the results, weighted by impressions.
      - {name: racket_count, data_type: bigint, description: Rackets on sale that fit.}
      - name: stating_count
        data_type: bigint
        description: Rackets on sale that state each attribute that it asks for.
      - name: on_sale_count
        data_type: bigint
        description: Rackets on sale for adults, or for children if it asks.
      - name: researched_count
        data_type: bigint
        description: Those that fit and have an accepted or active draft.
      - name: lowest_price
        data_type: decimal(12, 2)
        description: The lowest best price of the rackets that fit.
      - name: median_price
        data_type: decimal(12, 2)
        description: The median best price of the rackets that fit.
      - name: highest_price
        data_type: decimal(12, 2)
        description: The highest best price of the rackets that fit.
      - name: list_path
        data_type: varchar
        description: The list or brand's page that has this very filter.
      - name: demand_points
        data_type: integer
        description: Points for `impressions`, against the most seen intent.
      - name: room_points
        data_type: integer
        description: Points for how far `position` is from the top.
      - {name: choice_points, data_type: integer, description: Points for `racket_count`.}
      - {name: research_points, data_type: integer, description: Points for `researched_count`.}
      - name: listed_points
        data_type: integer
        description: Points taken off because a list has this filter already.
      - name: verdict
        data_type: varchar
        description: >-
          `write`, or the first of `too_few_rackets`, `too_wide`, `not_asked`, `too_little_demand`
          and `answered`.
      - name: score
        data_type: integer
        description: The sum of the columns that end in `_points`.
      - {name: reason, data_type: varchar, description: "Why, in a sentence for the operator."}

  - name: topic_observations
    description: One row per result that was opened in an intent's latest search.
    config: {tags: [read_by_python]}
    data_tests: [grain: {arguments: {key: [opportunity_id, page_number]}}]
    columns:
      - {name: state, description: "`read`, `empty`, `unreadable`, `unsafe` or `gives_orders`."}
      - {name: reason, description: Why nothing is taken from it. Null if it was read.}
      - {name: rackets_named, description: As the page writes them.}
      - name: offers
        description: What a model says that it offers, each `offer` with a `quote` that it holds.
      - {name: refused_count, description: Proposals whose quote it does not hold.}

  - name: topic_doubts
    description: One row per query that was declined, and per thing that could not be seen.
    config: {tags: [read_by_python]}
    data_tests:
      - grain:
          arguments: {key: [kind, subject, opportunity_id], nullable: [opportunity_id]}
    columns:
      - {name: subject, description: "The query, the page or what is missing."}
      - {name: kind, description: "For a query, its `doubt`."}
