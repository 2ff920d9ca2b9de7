seeds:
  - name: query_words
    description: >
      One row per list of phrases that readers type into a search engine, and that the finder does
      not know or reads another way. Phrases are written as in `buyers_words`, and win over those.
      docs/topics.md explains the roles.
    config:
      column_types: {language: varchar, attribute: varchar, value: varchar}

  - name: topic_rules
    description: One row, with the thresholds and the points of the brief for guides.
    columns:
      - {name: min_rackets, description: Rackets on sale that a guide needs.}
      - name: max_percent_of_market
        description: A filter that more than this share of the rackets on sale pass narrows nothing.
      - {name: min_impressions, description: Impressions that an intent needs.}
      - name: found_position
        description: At this mean position or a better one, readers already find the site.
      - {name: demand_points, description: For the intent with the most impressions.}
      - {name: room_points, description: For a position of twice `found_position`, or worse.}
      - {name: choice_points, description: For `ample_rackets` that fit.}
      - {name: research_points, description: For `ample_researched` of them that are researched.}
      - {name: listed_points, description: For an intent that has a list or a brand's page.}
      - {name: least_budget, description: A smaller number is no price.}
      - {name: most_ranked, description: 'The largest number that "top 10" may have.'}
      - name: least_grams
        description: From this to `most_grams`, a number with no unit may be a price or a weight.
      - {name: stale_days, description: "Older queries still count, and the brief says their age."}
      - {name: fresh_days, description: An intent is searched for again after this long.}
      - {name: min_quote_words, description: A shorter quote proves nothing.}
