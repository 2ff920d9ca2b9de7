sources:
  - name: research
    tables:
      - name: watch_runs
        description: One row per run of the watch, with the settings that its rules read.
      - name: watch_inputs
        description: One row per run and input that was set then.
      - name: watch_parts
        description: One row per try at a sitemap file, a feed, a listed page or the catalogue.
      - name: watch_items
        description: One row per change that a good read found in a part.
      - name: watch_pages
        description: One row per fetch of an item's page, failed ones too.
      - name: watch_translations
        description: One row per fetch and address that the page gives for another language.
      - name: watch_readings
        description: One row per fetch or listed page, with the names that the reader cut from it.
      - name: watch_names
        description: One row per fetch or listed page whose words were read for names.
      - name: watch_outcomes
        description: One row per item that was reported or set aside for good.
      - name: watch_ends
        description: One row per run that finished, with its account.

models:
  - name: watch_part_tries
    description: One row per try at a part, with the earlier read that it is compared with.
    config: {tags: [read_by_python]}
    data_tests: [grain: {arguments: {key: [run_id, part_key]}}]
    columns:
      - name: status
        description: read, failed, or waiting for a morning with fetches to spare.
      - name: is_first_read
        description: No earlier try was a good read.
      - name: compared_at
        description: When the part, or the index before it listed the part, was last read.
      - name: is_mass_redating
        description: This read re-dated a burst of entries, within max_wait_days of the latest run.

  - name: watch_comparisons
    description: >
      One row per page listed by a run that has unsettled items, compared with what the watch had
      seen before.
    data_tests: [grain: {arguments: {key: [item_id]}}]

  - name: watch_screened_pages
    description: One row per unsettled page, with the rule that sets it aside without a fetch.
    data_tests: [grain: {arguments: {key: [item_id]}}]

  - name: watch_triage
    description: >
      One row per unsettled item of the publishers' lane, with the rules that need no fetch.
      `turn` orders those that should be fetched now.
    config: {tags: [read_by_python]}
    data_tests: [grain: {arguments: {key: [item_id]}}]

  - name: watch_bursts
    description: One row per site and run with a burst that still has unsettled items.
    config: {tags: [read_by_python]}
    data_tests: [grain: {arguments: {key: [item_key]}}]

  - name: watch_catalogue_changes
    description: One row per new racket, price drop and dropped brand, up to the latest run's time.
    config: {tags: [read_by_python]}
    data_tests: [grain: {arguments: {key: [change, item_key]}}]

  - name: watch_texts
    description: One row per item whose words have not yet been read for names, with its publisher.
    config: {tags: [read_by_python]}
    data_tests: [grain: {arguments: {key: [item_id]}}]

  - name: watch_word_lists
    description: One row, with the words for a racket, for other goods and for a maker's ventures.
    data_tests: [grain: {arguments: {key: []}}]

  - name: watch_read_texts
    description: One row per such text that the reader has read, with the brands that it means.
    data_tests: [grain: {arguments: {key: [item_id]}}]

  - name: watch_models
    description: One row per such text and model that it names, by the catalogue's title rules.
    data_tests:
      - grain:
          arguments: {key: [item_id, model_key, model_year], nullable: [model_year]}

  - name: watch_model_fits
    description: One row per such text and model, with the catalogue's racket that fits it best.
    data_tests:
      - grain:
          arguments:
            key: [item_id, model_key, model_year]
            nullable: [model_year]

  - name: watch_page_models
    description: >
      One row per such text and model, with whether it is unlisted, announced or a rival's.
    data_tests:
      - grain:
          arguments:
            key: [item_id, model_key, model_year]
            nullable: [model_year]

  - name: watch_open_texts
    description: One row per such text, as in `watch_read_texts`.
    data_tests: [grain: {arguments: {key: [item_id]}}]

  - name: watch_page_rackets
    description: One row per such text, with the catalogue's rackets and the new models among those.
    data_tests: [grain: {arguments: {key: [item_id]}}]

  - name: watch_names
    description: One row per such text, with the rackets and brands in it. The run records these.
    config: {tags: [read_by_python]}
    data_tests: [grain: {arguments: {key: [item_id]}}]

  - name: watch_twins
    description: >
      One row per unsettled page and other item that is the same page: by a redirect, a canonical
      link, hreflang, or an address that differs only in a token.
    data_tests: [grain: {arguments: {key: [item_id, twin_id]}}]
    columns:
      - name: is_twin_known
        description: The other item was reported, or set aside as old, so this one is no news.

  - name: watch_new_lines
    description: One row per new line of a listed page, while its item is unsettled.
    data_tests: [grain: {arguments: {key: [item_id, line_number]}}]

  - name: watch_notices
    description: One row per such item that warns of something, or has a new sentence on a racket.
    data_tests: [grain: {arguments: {key: [item_id]}}]

  - name: watch_promotions
    description: One row per unsettled page with a skip word in its headline, outside the site's name.
    data_tests: [grain: {arguments: {key: [item_id]}}]

  - name: watch_dated_pages
    description: >
      One row per unsettled page, with its triage, its names and the date that it gives itself.
    data_tests: [grain: {arguments: {key: [item_id]}}]

  - name: watch_aged_pages
    description: One row per unsettled page, with whether it is new to the world (`age`) and to us.
    data_tests: [grain: {arguments: {key: [item_id]}}]

  - name: watch_earlier_mentions
    description: One row per settled item and racket that it names.
    data_tests: [grain: {arguments: {key: [item_id, racket]}}]

  - name: watch_open_mentions
    description: One row per page that triage let through and racket that it names.
    data_tests: [grain: {arguments: {key: [item_id, racket]}}]

  - name: watch_announcements
    description: One row per page that is the first to announce a model.
    data_tests: [grain: {arguments: {key: [item_id]}}]

  - name: watch_fresh_words
    description: >
      One row per listed page whose new lines hold a notice, or name a racket that is new to its
      site.
    data_tests: [grain: {arguments: {key: [item_id]}}]

  - name: watch_page_verdicts
    description: One row per unsettled page, with its finding and the rule that sets it aside.
    data_tests: [grain: {arguments: {key: [item_id]}}]

  - name: watch_other_verdicts
    description: >
      One row per unsettled burst or change of the catalogue, with the rule that sets it aside.
    data_tests: [grain: {arguments: {key: [item_id]}}]

  - name: watch_verdicts
    description: >
      One row per unsettled item of either lane, with the rule that sets it aside. An item with no
      rule goes to the judge. The run copies these rows into the record.
    config: {tags: [read_by_python]}
    data_tests: [grain: {arguments: {key: [item_id]}}]

  - name: watch_items
    description: One row per item ever read, with what became of it. It reads the record alone.
    config: {tags: [read_by_python]}
    data_tests: [grain: {arguments: {key: [item_id]}}]
    columns:
      - name: listed_run_id
        description: The run that found it.
      - name: settled_run_id
        description: The run that reported it or set it aside for good. Null while it waits.
      - name: lane
        description: publishers or catalogue.
      - name: change
        description: new_url, new_date, new_words, burst, new_racket, price_drop or brand_dropped.
      - name: rule
        description: The rule that set it aside, from the seed watch_rules. Null if it was reported.
      - name: finding
        description: For a page, announcement, racket_page or other_page. Otherwise its change.
      - name: own_date
        description: The date that the page or its feed gives it.
      - name: age
        description: >
          Whether a page is new to the world: new, old, undated, doubtful (dated like the rest of a
          burst) or known (we had it before its date).
      - name: is_new_to_us
        description: The watch had not met this page, at this address or another.
      - name: rackets
        description: The catalogue's rackets that it names, and the models that it announces.
      - name: matters
        description: The model's answer. Null if no model judged it.

  - name: watch_alarms
    description: One row per input that is silent, empty, quiet or stale, as of the latest run.
    config: {tags: [read_by_python]}
    data_tests: [grain: {arguments: {key: [input]}}]

  - name: watch_leads
    description: One row per racket and reported page that is about it, under today's racket id.
    config: {tags: [read_by_python]}
    data_tests: [grain: {arguments: {key: [racket_id, url]}}]
    columns:
      - name: found_at
        description: Later than the start of the racket's last research, it reopens the baseline.
