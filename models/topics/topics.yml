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
    columns:
      - {name: role, description: What it does by itself. See docs/topics.md.}
      - {name: label_of, description: The finder's parameter that it can be the label of.}
      - {name: labelled_terms, description: "What it may ask for beside a label, as `balance=low`."}
      - {name: line_of, description: "The brands, as slugs, that have a line of this name."}

  - name: asked_queries
    description: One row per query of the latest file.

  - name: query_phrases
    description: One row per query and phrase, number or unknown word, in order of `place`.

  - name: query_wishes
    description: One row per query and phrase that is no noise.
    columns:
      - name: terms
        description: What it asks of the finder, as `max=100`. Null if that is unclear.

  - name: grouped_queries
    description: One row per query of the latest file, with its filter or the reason that it has none.
    columns:
      - {name: filter, description: "The finder's query string, with its keys sorted."}
      - {name: doubt, description: The first rule that declined it. `reason` says so in words.}

  - name: intents
    description: One row per filter that readers ask for or, with no file, that they might.
    columns:
      - {name: opportunity_id, description: "Made from the filter alone, so it outlasts a file."}
      - {name: queries, description: "The readers' own words, most seen first."}
      - {name: position, description: "The site's mean place in the results, by impressions."}

  - name: opportunities
    description: >
      One row per intent, with what the catalogue can show for it, its score and its verdict.
      It reads no result page and no model's reply.
    columns:
      - {name: rank, description: "Those to write come first, and then the score decides."}
      - {name: racket_count, description: Rackets on sale that fit.}
      - {name: stating_count, description: Rackets on sale that state each attribute that it asks for.}
      - {name: on_sale_count, description: "Rackets on sale for adults, or for children if it asks."}
      - {name: researched_count, description: Those that fit and have an accepted or active draft.}
      - {name: list_path, description: The list or brand's page that has this very filter.}
      - {name: score, description: The sum of the columns that end in `_points`.}
      - name: verdict
        description: >
          `write`, or the first of `too_few_rackets`, `too_wide`, `not_asked`, `too_little_demand`
          and `answered`.

  - name: topic_observations
    description: One row per result that was opened in an intent's latest search.
    columns:
      - {name: state, description: "`read`, `empty`, `unreadable`, `unsafe` or `gives_orders`."}
      - {name: reason, description: Why nothing is taken from it. Null if it was read.}
      - {name: rackets_named, description: As the page writes them.}
      - name: offers
        description: What a model says that it offers, each `offer` with a `quote` that it holds.
      - {name: refused_count, description: Proposals whose quote it does not hold.}

  - name: topic_doubts
    description: One row per query that was declined, and per thing that could not be seen.
    columns:
      - {name: subject, description: "The query, the page or what is missing."}
      - {name: kind, description: "For a query, its `doubt`."}
