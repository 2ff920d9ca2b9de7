models:
  - name: offer_prices
    description: >
      One row per offer: whether its price counts, and why not. The best price, the verdict, the
      drops and the site all read it.
    config: {access: public, contract: {enforced: true}, tags: [read_by_python]}
    data_tests: [grain: {arguments: {key: [listing_id]}, config: {severity: error}}]
    columns:
      - {name: listing_id, data_type: varchar, description: '{{ doc("listing_id") }}'}
      - {name: racket_id, data_type: varchar, description: '{{ doc("racket_id") }}'}
      - {name: retailer, data_type: varchar, description: '{{ doc("retailer") }}'}
      - {name: retailer_name, data_type: varchar, description: '{{ doc("retailer_name") }}'}
      - {name: title, data_type: varchar, description: '{{ doc("listing_title") }}'}
      - {name: url, data_type: varchar, description: '{{ doc("listing_url") }}'}
      - {name: price, data_type: "decimal(12, 2)", description: '{{ doc("price") }}'}
      - {name: shipping, data_type: "decimal(12, 2)", description: '{{ doc("shipping") }}'}
      - {name: in_stock, data_type: boolean, description: '{{ doc("in_stock") }}'}
      - {name: last_seen_at, data_type: timestamp, description: '{{ doc("last_seen_at") }}'}
      - name: is_counted
        data_type: boolean
        description: A buyer could pay this today for a new racket, so it may be the best price.
      - name: reason
        data_type: varchar
        description: >-
          Why it does not count: `ended`, `contradicted`, `unconfirmed`, `withdrawn`, `sold_out`,
          `price_in_doubt`, or, beside an offer without that fault, `no_link` or `stock_unread`.
      - name: doubt
        data_type: varchar
        description: As in `price_doubts`. Null for a price that is believed.
      - name: is_on_sale
        data_type: boolean
        description: It counts, or would if no other offer did.
      - {name: is_best, data_type: boolean, description: '{{ doc("is_best") }}'}
      - {name: shop_id, data_type: varchar, description: '{{ doc("shop_id") }}'}
      - name: shop_name
        data_type: varchar
        description: The name of the shop's feed that has its best offer for this racket.
      - name: is_shops_first_feed
        data_type: boolean
        description: Of its shop's feeds, its own has the best offer for this racket.

  - name: best_prices
    description: One row per racket, with its best offer if any can be bought.
    config: {access: public, contract: {enforced: true}, tags: [read_by_python]}
    data_tests: [grain: {arguments: {key: [racket_id]}, config: {severity: error}}]
    columns:
      - {name: racket_id, data_type: varchar, description: '{{ doc("racket_id") }}'}
      - {name: availability, data_type: varchar, description: '{{ doc("availability") }}'}
      - {name: shop_count, data_type: bigint, description: '{{ doc("shop_count") }}'}
      - name: listing_id
        data_type: varchar
        description: The best offer. It and the columns after it are null if no offer counts.
      - {name: retailer, data_type: varchar, description: '{{ doc("retailer") }}'}
      - {name: retailer_name, data_type: varchar, description: '{{ doc("retailer_name") }}'}
      - name: price
        data_type: decimal(12, 2)
        description: The best offer's price, before shipping.
      - {name: shipping, data_type: "decimal(12, 2)", description: '{{ doc("shipping") }}'}
      - {name: in_stock, data_type: boolean, description: "True, or null if the shop does not say."}
      - {name: seen_at, data_type: timestamp, description: When the best offer was last seen.}

  - name: price_verdicts
    description: >
      One row per racket: its best price against what today's offers cost on earlier days. The
      prices are before shipping, and null for `too_early` and `no_offer`.
    data_tests: [grain: {arguments: {key: [racket_id]}}]
    columns:
      - name: verdict
        description: "`lowest`, `below_usual`, `usual`, `above_usual`, `too_early` or `no_offer`."
      - name: price
        description: The best price.
      - name: usual_price
        description: The median, over the covered days, of each day's lowest price.
      - name: usual_total
        description: The usual price with shipping. Null unless shipping changes the comparison.
      - name: percent_under_usual
        description: How far `price` is under `usual_price`, in whole percent.
      - name: lowest_price
        description: The lowest price of a compared offer on any day from `since_day`, or else `price`.
      - name: highest_price
        description: The highest of the covered days' lowest prices.
      - name: since_day
        description: The first covered day.
      - name: covered_days
        description: Days on which every compared offer could be bought.
      - name: shops
        description: The compared offers' shops, by name.
      - name: listing_ids
        description: The compared offers.

  - name: lowest_seen_prices
    description: >
      One row per racket that is `too_early` for a verdict and has prices for two days or more, with
      the lowest of them and the first day that had it.
    data_tests: [grain: {arguments: {key: [racket_id]}}]

  - name: price_drops
    description: One row per racket and recent day on which a known offer made a real drop.
    config: {access: public, contract: {enforced: true}}
    data_tests: [grain: {arguments: {key: [racket_id, day]}, config: {severity: error}}]
    columns:
      - {name: racket_id, data_type: varchar, description: '{{ doc("racket_id") }}'}
      - {name: day, data_type: date, description: '{{ doc("drop_day") }}'}
      - {name: listing_id, data_type: varchar, description: The offer that made the cut.}
      - {name: retailer, data_type: varchar, description: '{{ doc("retailer") }}'}
      - {name: retailer_name, data_type: varchar, description: '{{ doc("retailer_name") }}'}
      - name: price
        data_type: decimal(12, 2)
        description: The racket's lowest price on that day.
      - {name: previous_price, data_type: "decimal(12, 2)", description: '{{ doc("previous_price") }}'}
      - name: added_shipping
        data_type: decimal(13, 2)
        description: By how much the offer's shipping rose with the cut.
      - {name: drop_share, data_type: "decimal(5, 4)", description: '{{ doc("drop_share") }}'}
      - {name: percent, data_type: bigint, description: '{{ doc("drop_percent") }}'}
      - name: is_current
        data_type: boolean
        description: >-
          The offer has not been dearer since, and the best offer is that one, or another that has
          made a cut of its own since.
      - name: best_added_shipping
        data_type: decimal(13, 2)
        description: '{{ doc("best_added_shipping") }}'
