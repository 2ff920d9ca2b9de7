models:
  - name: offer_prices
    description: >
      One row per offer: whether its price counts, and why not. The best price, the verdict, the
      drops and the site all read it.
    columns:
      - name: is_counted
        description: A buyer could pay this today for a new racket, so it may be the best price.
      - name: reason
        description: >
          Why it does not count: `ended`, `contradicted`, `unconfirmed`, `withdrawn`, `sold_out`,
          `price_in_doubt`, or, beside an offer without that fault, `no_link` or `stock_unread`.
      - name: doubt
        description: As in `price_doubts`. Null for a price that is believed.
      - name: is_on_sale
        description: It counts, or would if no other offer did.
      - name: is_best
        description: It is its racket's best offer.
      - name: shipping
        description: The item's own, or else by its feed's terms. Null where neither states it.
      - name: is_shops_first_feed
        description: Of its shop's feeds, its own has the best offer for this racket.
      - name: shop_name
        description: That feed's name.

  - name: best_prices
    description: One row per racket, with its best offer if any can be bought.
    columns:
      - name: availability
        description: >
          `several_shops` or `one_shop`. With no offer to buy, why: `price_in_doubt`, `unconfirmed`,
          `sold_out` or `ended`.
      - name: shop_count
        description: Shops with a live offer that is neither sold out nor in doubt. A group is one.
      - name: price
        description: The best offer's price, before shipping.
      - name: shipping
        description: Null where the shop does not state it.
      - name: seen_at
        description: When the best offer was last seen.

  - name: price_verdicts
    description: >
      One row per racket: its best price against what today's offers cost on earlier days. The
      prices are before shipping, and null for `too_early` and `no_offer`.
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

  - name: price_drops
    description: One row per racket and recent day on which a known offer made a real drop.
    columns:
      - name: price
        description: The racket's lowest price on that day.
      - name: previous_price
        description: Its lowest price, at any shop, in the `drop_days` before.
      - name: added_shipping
        description: By how much the offer's shipping rose with the cut.
      - name: drop_share
        description: The fall, less `added_shipping`, as a share of `previous_price`.
      - name: percent
        description: The fall in whole percent, as buyers and the watch are told it.
      - name: is_current
        description: >
          The offer has not been dearer since, and the best offer is that one, or another that has
          made a cut of its own since.
