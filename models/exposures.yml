# What reads the warehouse from outside dbt. `code` is the folder that does the reading, and
# tests/dbt/test_exposures.py holds each `depends_on` to the queries in it. The models that are
# named here have the tag `read_by_python`: before you change a column of one, search its readers.
exposures:
  - name: desk
    type: application
    description: The operator's local pages, `padelscout desk`.
    owner: &owner {name: The operator}
    config: {meta: {code: desk}}
    depends_on:
      - ref('address_words')
      - ref('applied_answers')
      - ref('best_prices')
      - ref('category_questions')
      - ref('claim_vocabulary')
      - ref('coverage')
      - ref('doubted_listings')
      - ref('drafts')
      - ref('guide_choices')
      - ref('kind_reasons')
      - ref('listing_items')
      - ref('listing_parts')
      - ref('listing_states')
      - ref('listing_texts')
      - ref('listings')
      - ref('observed_pages')
      - ref('offer_prices')
      - ref('offer_spans')
      - ref('offers')
      - ref('opportunities')
      - ref('page_addresses')
      - ref('page_questions')
      - ref('page_texts')
      - ref('price_doubts')
      - ref('price_questions')
      - ref('price_spans')
      - ref('public_old_addresses')
      - ref('public_redirects')
      - ref('publishers')
      - ref('question_candidates')
      - ref('questions')
      - ref('racket_families')
      - ref('racket_redirects')
      - ref('rackets')
      - ref('refusals')
      - ref('resolutions')
      - ref('scores')
      - ref('sentences')
      - ref('specification_values')
      - ref('specifications')
      - ref('standing_facts')
      - ref('stay_rackets')
      - ref('stg_answers')
      - ref('stg_clock')
      - ref('stg_feeds')
      - ref('stg_runs')
      - ref('vocabulary')
      - ref('weights')
      - ref('withdrawn_pages')
      - ref('word_proposals')

  - name: runner
    type: ml
    description: Research, which runs models between the gates, and the brief for guides.
    owner: *owner
    config: {meta: {code: research}}
    depends_on:
      - ref('citable_claims')
      - ref('claim_vocabulary')
      - ref('claims')
      - ref('claims_to_evaluate')
      - ref('coverage')
      - ref('drafts')
      - ref('evidence_runs')
      - ref('known_pages')
      - ref('name_parts')
      - ref('new_name_parts')
      - ref('opportunities')
      - ref('outcomes')
      - ref('owned_statements')
      - ref('page_racket_fits')
      - ref('page_rackets')
      - ref('page_readings')
      - ref('page_statements')
      - ref('page_texts')
      - ref('publishers')
      - ref('queue')
      - ref('rackets')
      - ref('scores')
      - ref('sources')
      - ref('stg_model_calls')
      - ref('topic_doubts')
      - ref('topic_observations')
      - ref('topic_rules')
      - ref('unfrozen_listings')
      - ref('vocabulary')
      - ref('watch_leads')

  - name: site
    type: application
    description: The static site, made from a copy of the `public` schema, and what is released to it.
    owner: *owner
    config: {meta: {code: storefront}}
    depends_on:
      - ref('analyses')
      - ref('guide_choices')
      - ref('guide_previews')
      - ref('page_addresses')
      - ref('public_advice')
      - ref('public_broader_values')
      - ref('public_contrasts')
      - ref('public_edition')
      - ref('public_finder_values')
      - ref('public_lists')
      - ref('public_meanings')
      - ref('public_offers')
      - ref('public_old_addresses')
      - ref('public_pairs')
      - ref('public_price_drops')
      - ref('public_price_spans')
      - ref('public_racket_feeds')
      - ref('public_racket_pages')
      - ref('public_rackets')
      - ref('public_redirects')
      - ref('public_search_terms')
      - ref('public_search_words')
      - ref('public_shops')
      - ref('public_standings')
      - ref('rackets')
      - ref('releases')
      - ref('scores')
      - ref('stg_clock')
      - ref('withdrawn_pages')

  - name: watch
    type: ml
    description: The morning watch, `padelscout watch`.
    owner: *owner
    config: {meta: {code: research/watch}}
    depends_on:
      - ref('feed_health')
      - ref('watch_alarms')
      - ref('watch_bursts')
      - ref('watch_catalogue_changes')
      - ref('watch_items')
      - ref('watch_names')
      - ref('watch_part_tries')
      - ref('watch_rules')
      - ref('watch_texts')
      - ref('watch_triage')
      - ref('watch_verdicts')

  - name: ingest
    type: application
    description: The guards on a feed's run, `padelscout preview`, and imports of demand and earnings.
    owner: *owner
    config: {meta: {code: ingest}}
    depends_on:
      - ref('doubted_listings')
      - ref('item_parts')
      - ref('listing_items')
      - ref('listing_kinds')
      - ref('listing_parts')
      - ref('listings')
      - ref('name_words')
      - ref('price_rules')
      - ref('reader_words')
      - ref('resolutions')
      - ref('specification_values')

  - name: command_line
    type: application
    description: What commands such as `daily`, `status` and `explain` report, and the demo.
    owner: *owner
    config: {meta: {code: padelscout}}
    depends_on:
      - ref('applied_answers')
      - ref('citable_claims')
      - ref('claims')
      - ref('code_links')
      - ref('demand')
      - ref('import_changes')
      - ref('item_barcodes')
      - ref('kind_reasons')
      - ref('ladder_listings')
      - ref('listing_items')
      - ref('listing_kinds')
      - ref('listing_states')
      - ref('listings')
      - ref('name_matches')
      - ref('name_verdicts')
      - ref('offers')
      - ref('opportunities')
      - ref('outcomes')
      - ref('price_moves')
      - ref('public_rackets')
      - ref('question_candidates')
      - ref('questions')
      - ref('queue')
      - ref('racket_redirects')
      - ref('rackets')
      - ref('refusals')
      - ref('resolutions')
      - ref('review_sides')
      - ref('scores')
      - ref('sentences')
      - ref('stg_answers')
      - ref('stg_clock')
      - ref('topic_doubts')
      - ref('transactions')
      - ref('weights')
      - ref('year_matches')

  - name: warehouse
    type: application
    description: The queries that the desk and the commands share, such as those behind the alarms.
    owner: *owner
    config: {meta: {code: warehouse}}
    depends_on:
      - ref('analysis_sections')
      - ref('claims')
      - ref('demand')
      - ref('feed_health')
      - ref('public_edition')
      - ref('public_rackets')
      - ref('queue')
      - ref('rackets')
      - ref('stg_runs')
      - ref('weights')

  - name: notebook
    type: notebook
    description: The notebooks that `padelscout notebook` opens.
    owner: *owner
    config: {meta: {code: notebooks}}
    depends_on:
      - ref('claims')
      - ref('coverage')
      - ref('evidence_runs')
      - ref('offer_spans')
      - ref('offers')
      - ref('rackets')
      - ref('sources')
