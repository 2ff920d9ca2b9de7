models:
  - name: feed_health
    description: >
      One row per feed, as of the build. `unconfirmed_because` is never_landed, removed, silent, old_date or
      unchanged.
    config: {tags: [read_by_python]}
    data_tests: [grain: {arguments: {key: [retailer]}}]
  - name: listing_spans
    description: >
      One row per unbroken span of good runs, and of days, in which a listing's item, prices,
      shipping and stock stayed the same.
    data_tests: [grain: {arguments: {key: [listing_id, first_run_number]}}]
  - name: offer_spans
    description: One row per listing span that has a racket and speaks for at least one day.
    config: {tags: [read_by_python]}
    data_tests: [grain: {arguments: {key: [listing_id, first_day]}}]
  - name: last_sightings
    description: >
      One row per listing, with its status and its last terms. A live one's are judged at the clock,
      and `repriced_at` says when a sale's own dates changed its price after the feed's last run.
    data_tests: [grain: {arguments: {key: [listing_id]}}]
  - name: price_spans
    description: One row per span of one listing at one price, whether or not it has a racket.
    config: {tags: [read_by_python]}
    data_tests: [grain: {arguments: {key: [listing_id, first_run_number]}}]
  - name: listing_states
    description: One row per listing ever seen, with its racket, last price and status.
    config: {tags: [read_by_python]}
    data_tests: [grain: {arguments: {key: [listing_id]}}]
  - name: racket_redirects
    description: One row per id that a racket could have had, with the racket that it leads to.
    config: {access: public, contract: {enforced: true}, tags: [read_by_python]}
    data_tests: [grain: {arguments: {key: [old_racket_id]}, config: {severity: error}}]
    columns:
      - name: old_racket_id
        data_type: varchar
        description: An id that the racket had, or would have had, before a merge or a new founder.
      - {name: racket_id, data_type: varchar, description: '{{ doc("racket_id") }}'}

  - name: listings
    description: >
      One row per retailer's SKU, as its current listing.
    config: {access: public, contract: {enforced: true}, tags: [read_by_python]}
    data_tests: [grain: {arguments: {key: [retailer, sku]}, config: {severity: error}}]
    columns:
      - {name: listing_id, data_type: varchar, description: '{{ doc("listing_id") }}'}
      - {name: retailer, data_type: varchar, description: '{{ doc("retailer") }}'}
      - {name: sku, data_type: varchar, description: '{{ doc("sku") }}'}
      - {name: title, data_type: varchar, description: '{{ doc("listing_title") }}'}
      - name: kind
        data_type: varchar
        description: >-
          `racket` for a new, single padel racket; else bag, shoes, pack, used, other_sport and so
          on.
      - name: racket_id
        data_type: varchar
        description: Its racket; null where the ladder declined.
      - name: rung
        data_type: varchar
        description: "What placed it: operator, barcode, part_number, name or created."
      - name: refusal
        data_type: varchar
        description: Why it has no racket; `seeds.refusals` explains each reason.
      - {name: item_id, data_type: integer, description: '{{ doc("item_id") }}'}
      - {name: brand, data_type: varchar, description: '{{ doc("brand") }}'}
      - {name: url, data_type: varchar, description: '{{ doc("listing_url") }}'}
      - {name: image_url, data_type: varchar, description: '{{ doc("listing_image_url") }}'}
      - {name: price, data_type: "decimal(12, 2)", description: '{{ doc("price") }}'}
      - {name: status, data_type: varchar, description: '{{ doc("listing_status") }}'}
      - {name: first_seen_at, data_type: timestamp, description: '{{ doc("first_seen_at") }}'}
      - {name: last_seen_at, data_type: timestamp, description: '{{ doc("last_seen_at") }}'}

  - name: rackets
    description: >
      One row per racket.
    config: {access: public, contract: {enforced: true}, tags: [read_by_python]}
    data_tests: [grain: {arguments: {key: [racket_id]}, config: {severity: error}}]
    columns:
      - name: racket_id
        data_type: varchar
        description: Its id. An id that it once had is in `racket_redirects`.
        # `daily` runs this too: all that is published hangs on this id.
        data_tests: [unique]
      - {name: brand, data_type: varchar, description: '{{ doc("brand") }}'}
      - {name: name, data_type: varchar, description: '{{ doc("racket_name") }}'}
      - {name: model_year, data_type: integer, description: '{{ doc("model_year") }}'}
      - {name: racket_title, data_type: varchar, description: '{{ doc("racket_title") }}'}
      - {name: model_key, data_type: varchar, description: Equal for the same model in any year.}
      - name: model_words
        data_type: varchar[]
        description: The words of its name, as the ladder compares them.
      - {name: line, data_type: varchar, description: The word that names its family of models.}
      - name: founder_listing_id
        data_type: varchar
        description: The listing that its id derives from.
      - {name: image_url, data_type: varchar, description: '{{ doc("racket_image_url") }}'}
      - {name: first_seen_at, data_type: timestamp, description: '{{ doc("first_seen_at") }}'}
      - name: ambiguity
        data_type: varchar
        description: "`listings_contradict` or `has_namesake`; null if it is not ambiguous."
      - {name: is_ambiguous, data_type: boolean, description: '{{ doc("is_ambiguous") }}'}
      - name: identity_fingerprint
        data_type: varchar
        description: Changes when the racket comes to mean another model or year.
      - {name: players, data_type: "varchar[]", description: '{{ doc("players") }}'}
      - {name: aliases, data_type: "varchar[]", description: '{{ doc("aliases") }}'}

  - name: offers
    description: >
      One row per listing that has a racket, the earlier listings of a reused SKU too.
    config: {access: public, contract: {enforced: true}, tags: [read_by_python]}
    data_tests: [grain: {arguments: {key: [listing_id]}, config: {severity: error}}]
    columns:
      - {name: listing_id, data_type: varchar, description: '{{ doc("listing_id") }}'}
      - {name: racket_id, data_type: varchar, description: '{{ doc("racket_id") }}'}
      - {name: retailer, data_type: varchar, description: '{{ doc("retailer") }}'}
      - {name: retailer_name, data_type: varchar, description: '{{ doc("retailer_name") }}'}
      - {name: sku, data_type: varchar, description: '{{ doc("sku") }}'}
      - {name: item_id, data_type: integer, description: '{{ doc("item_id") }}'}
      - {name: title, data_type: varchar, description: '{{ doc("listing_title") }}'}
      - {name: url, data_type: varchar, description: '{{ doc("listing_url") }}'}
      - {name: image_url, data_type: varchar, description: '{{ doc("listing_image_url") }}'}
      - {name: price, data_type: "decimal(12, 2)", description: '{{ doc("price") }}'}
      - {name: list_price, data_type: "decimal(12, 2)", description: '{{ doc("list_price") }}'}
      - {name: shipping, data_type: "decimal(12, 2)", description: '{{ doc("shipping") }}'}
      - {name: in_stock, data_type: boolean, description: '{{ doc("in_stock") }}'}
      - {name: status, data_type: varchar, description: '{{ doc("listing_status") }}'}
      - {name: is_price_suspect, data_type: boolean, description: '{{ doc("is_price_suspect") }}'}
      - {name: may_create, data_type: boolean, description: Whether its feed may create rackets.}
      - {name: first_seen_at, data_type: timestamp, description: '{{ doc("first_seen_at") }}'}
      - {name: last_seen_at, data_type: timestamp, description: '{{ doc("last_seen_at") }}'}
      - {name: shop_id, data_type: varchar, description: '{{ doc("shop_id") }}'}

  - name: price_history
    description: >
      One row per span of one offer at one price.
    config: {access: public, contract: {enforced: true}}
    data_tests:
      # Two runs may describe one moment, which leaves a span of no length.
      - grain:
          arguments: {key: [listing_id, valid_from]}
          config: {severity: error, where: valid_to is distinct from valid_from}
    columns:
      - {name: listing_id, data_type: varchar, description: '{{ doc("listing_id") }}'}
      - {name: racket_id, data_type: varchar, description: '{{ doc("racket_id") }}'}
      - {name: retailer, data_type: varchar, description: '{{ doc("retailer") }}'}
      - {name: sku, data_type: varchar, description: '{{ doc("sku") }}'}
      - {name: price, data_type: "decimal(12, 2)", description: '{{ doc("price") }}'}
      - name: valid_from
        data_type: timestamp
        description: >-
          The first good run that saw this price, or the time that a sale's own dates gave since the
          last run.
      - name: valid_to
        data_type: timestamp
        description: >-
          The first good run that saw another price or no offer, or the time that a sale's own dates
          gave since the last run. Null while the span lasts.
      - {name: is_price_suspect, data_type: boolean, description: '{{ doc("is_price_suspect") }}'}

  - name: daily_prices
    description: >
      One row per offer per day on which its feed had a good run. A failed day has no row.
    config: {access: public, contract: {enforced: true}}
    data_tests: [grain: {arguments: {key: [listing_id, day]}, config: {severity: error}}]
    columns:
      - {name: day, data_type: date, description: "The day, in UTC."}
      - {name: listing_id, data_type: varchar, description: '{{ doc("listing_id") }}'}
      - {name: racket_id, data_type: varchar, description: '{{ doc("racket_id") }}'}
      - {name: retailer, data_type: varchar, description: '{{ doc("retailer") }}'}
      - {name: sku, data_type: varchar, description: '{{ doc("sku") }}'}
      - {name: price, data_type: "decimal(12, 2)", description: '{{ doc("price") }}'}
      - {name: list_price, data_type: "decimal(12, 2)", description: '{{ doc("list_price") }}'}
      - {name: shipping, data_type: "decimal(12, 2)", description: '{{ doc("shipping") }}'}
      - {name: in_stock, data_type: boolean, description: '{{ doc("in_stock") }}'}
      - {name: is_price_suspect, data_type: boolean, description: '{{ doc("is_price_suspect") }}'}
      - name: is_buyable
        data_type: boolean
        description: The price is not suspect, and the offer not known to be sold out.
      - {name: shop_id, data_type: varchar, description: '{{ doc("shop_id") }}'}
