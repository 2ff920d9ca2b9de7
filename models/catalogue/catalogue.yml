models:
  - name: feed_health
    description: >
      One row per feed, as of the build. `unconfirmed_because` is never_landed, removed, silent, old_date or
      unchanged.
  - name: listing_spans
    description: >
      One row per unbroken span of good runs, and of days, in which a listing's item, prices,
      shipping and stock stayed the same.
  - name: offer_spans
    description: One row per listing span that has a racket and speaks for at least one day.
  - name: last_sightings
    description: >
      One row per listing, with its status and its last terms. A live one's are judged at the clock,
      and `repriced_at` says when a sale's own dates changed its price after the feed's last run.
  - name: price_spans
    description: One row per span of one listing at one price, whether or not it has a racket.
  - name: listing_states
    description: One row per listing ever seen, with its racket, last price and status.
  - name: racket_redirects
    description: One row per id that a racket could have had, with the racket that it leads to.

  - name: listings
    description: >
      One row per retailer's SKU, as its current listing.
    config:
      contract: {enforced: true}
    columns:
      - name: listing_id
        data_type: varchar
        description: The listing's id, which stays when its title is reworded.
        constraints: [{type: not_null}]
      - name: retailer
        data_type: varchar
        description: The feed's key in padelscout.toml.
        constraints: [{type: not_null}]
      - name: sku
        data_type: varchar
        description: The shop's own id for the product.
        constraints: [{type: not_null}]
      - name: title
        data_type: varchar
        description: The title as the shop last wrote it.
        constraints: [{type: not_null}]
      - name: kind
        data_type: varchar
        description: "`racket` for a new, single padel racket; else bag, shoes, pack, used, other_sport and so on."
        constraints: [{type: not_null}]
      - name: racket_id
        data_type: varchar
        description: Null where the ladder declined.
      - name: rung
        data_type: varchar
        description: "What placed it: operator, barcode, part_number, name or created."
      - name: refusal
        data_type: varchar
        description: Why it has no racket; `seeds.refusals` explains each reason.
      - name: item_id
        data_type: integer
        description: Its latest document in `raw.items`.
      - name: brand
        data_type: varchar
        description: The brand, in the vocabulary's spelling.
      - name: url
        data_type: varchar
        description: The shop's page.
      - name: image_url
        data_type: varchar
        description: The shop's photo.
      - name: price
        data_type: decimal(12, 2)
        description: The price charged, in the workspace's currency, without shipping.
      - name: status
        data_type: varchar
        description: "`live` in the feed's last good run, `stale` once a good run stopped seeing it, `unconfirmed` while its feed is silent or frozen, or a refused run contradicts it."
        constraints: [{type: not_null}]
      - name: first_seen_at
        data_type: timestamp
        description: When a good run first saw it, in UTC.
      - name: last_seen_at
        data_type: timestamp
        description: When a good run last saw it, in UTC.

  - name: rackets
    description: >
      One row per racket.
    config:
      contract: {enforced: true}
    columns:
      - name: racket_id
        data_type: varchar
        description: Its id. An id that it once had is in `racket_redirects`.
        constraints: [{type: not_null}]
        data_tests: [unique]
      - name: brand
        data_type: varchar
        description: The brand, in the vocabulary's spelling.
        constraints: [{type: not_null}]
      - name: name
        data_type: varchar
        description: What most shops call it, or the operator does, without brand or year.
        constraints: [{type: not_null}]
      - name: model_year
        data_type: integer
        description: The season, as in `racket_years`; null if it is not known.
      - name: racket_title
        data_type: varchar
        description: The brand, the name and the year.
      - name: model_key
        data_type: varchar
        description: Equal for the same model in any year.
      - name: model_words
        data_type: varchar[]
        description: The words of its name, as the ladder compares them.
      - name: line
        data_type: varchar
        description: The word that names its family of models.
      - name: founder_listing_id
        data_type: varchar
        description: The listing that its id derives from.
        constraints: [{type: not_null}]
      - name: image_url
        data_type: varchar
        description: A photo from a feed that may create.
      - name: first_seen_at
        data_type: timestamp
        description: When a good run first saw it, in UTC.
      - name: ambiguity
        data_type: varchar
        description: "`listings_contradict` or `has_namesake`; null if it is not ambiguous."
      - name: is_ambiguous
        data_type: boolean
        description: Research refuses an ambiguous racket.
      - name: identity_fingerprint
        data_type: varchar
        description: Changes when the racket comes to mean another model or year.
      - name: players
        data_type: varchar[]
        description: The players that its shops' titles name.
      - name: aliases
        data_type: varchar[]
        description: Other ways in which shops write its name, without brand or year.

  - name: offers
    description: >
      One row per listing that has a racket, the earlier listings of a reused SKU too.
    config:
      contract: {enforced: true}
    columns:
      - name: listing_id
        data_type: varchar
        description: The listing's id, which stays when its title is reworded.
        constraints: [{type: not_null}]
      - name: racket_id
        data_type: varchar
        description: The racket, by today's resolution.
        constraints: [{type: not_null}]
      - name: retailer
        data_type: varchar
        description: The feed's key in padelscout.toml.
      - name: retailer_name
        data_type: varchar
        description: The shop's name, as pages show it.
      - name: sku
        data_type: varchar
        description: The shop's own id for the product.
      - name: item_id
        data_type: integer
        description: Its latest document in `raw.items`.
      - name: title
        data_type: varchar
        description: The title as the shop last wrote it.
      - name: url
        data_type: varchar
        description: The shop's page.
      - name: image_url
        data_type: varchar
        description: The shop's photo.
      - name: price
        data_type: decimal(12, 2)
        description: The price last charged, without shipping.
        constraints: [{type: not_null}]
      - name: list_price
        data_type: decimal(12, 2)
        description: The struck-out price, if the shop states one.
      - name: shipping
        data_type: decimal(12, 2)
        description: The cost of shipping; null if unknown.
      - name: in_stock
        data_type: boolean
        description: Null if the shop does not say.
      - name: status
        data_type: varchar
        description: "`live` in the feed's last good run, `stale` once a good run stopped seeing it, `unconfirmed` while its feed is silent or frozen, or a refused run contradicts it."
        constraints: [{type: not_null}]
      - name: is_price_suspect
        data_type: boolean
        description: The price leapt from its past or stands far from other shops', and nothing confirmed it; or the operator called it a slip.
      - name: may_create
        data_type: boolean
        description: Whether its feed may create rackets.
      - name: first_seen_at
        data_type: timestamp
        description: When a good run first saw it, in UTC.
      - name: last_seen_at
        data_type: timestamp
        description: When a good run last saw it, in UTC.
      - name: shop_id
        data_type: varchar
        description: The feed's group, or else its key.

  - name: price_history
    description: >
      One row per span of one offer at one price.
    config:
      contract: {enforced: true}
    columns:
      - name: listing_id
        data_type: varchar
        description: The listing's id, which stays when its title is reworded.
      - name: racket_id
        data_type: varchar
        description: The racket, by today's resolution.
      - name: retailer
        data_type: varchar
        description: The feed's key in padelscout.toml.
      - name: sku
        data_type: varchar
        description: The shop's own id for the product.
      - name: price
        data_type: decimal(12, 2)
        description: The price charged, in the workspace's currency, without shipping.
      - name: valid_from
        data_type: timestamp
        description: The first good run that saw this price.
      - name: valid_to
        data_type: timestamp
        description: The first good run that saw another price or no offer; null while the span lasts.
      - name: is_price_suspect
        data_type: boolean
        description: The price leapt from its past or stands far from other shops', and nothing confirmed it; or the operator called it a slip.

  - name: daily_prices
    description: >
      One row per offer per day on which its feed had a good run. A failed day has no row.
    config:
      contract: {enforced: true}
    columns:
      - name: day
        data_type: date
        description: The day, in UTC.
      - name: listing_id
        data_type: varchar
        description: The listing's id, which stays when its title is reworded.
      - name: racket_id
        data_type: varchar
        description: The racket, by today's resolution.
      - name: retailer
        data_type: varchar
        description: The feed's key in padelscout.toml.
      - name: sku
        data_type: varchar
        description: The shop's own id for the product.
      - name: price
        data_type: decimal(12, 2)
        description: The price charged, in the workspace's currency, without shipping.
      - name: list_price
        data_type: decimal(12, 2)
        description: The struck-out price, if the shop states one.
      - name: shipping
        data_type: decimal(12, 2)
        description: The cost of shipping; null if unknown.
      - name: in_stock
        data_type: boolean
        description: Null if the shop does not say.
      - name: is_price_suspect
        data_type: boolean
        description: The price leapt from its past or stands far from other shops', and nothing confirmed it; or the operator called it a slip.
      - name: is_buyable
        data_type: boolean
        description: The price is not suspect, and the offer not known to be sold out.
      - name: shop_id
        data_type: varchar
        description: The feed's group, or else its key.
