models:
  - name: best_prices
    description: One row per racket, with its best offer if any can be bought.
    columns:
      - name: availability
        description: >
          `several_shops` or `one_shop`. With no offer to buy, why: `price_in_doubt`, `unconfirmed`,
          `sold_out` or `ended`.
      - name: shop_count
        description: Shops with a live offer that is neither sold out nor in doubt.
      - name: price
        description: The best offer's price, before shipping.
      - name: shipping
        description: Null where the shop does not state it.
      - name: seen_at
        description: When the best offer was last seen.

  - name: price_verdicts
    description: >
      One row per racket: today's price against the same offers' prices on earlier days. Shipping
      is left out. The figures are null for `too_early` and `no_offer`.
    columns:
      - name: verdict
        description: "`lowest`, `below_usual`, `usual`, `above_usual`, `too_early` or `no_offer`."
      - name: price
        description: Today's lowest price among the compared offers.
      - name: usual_price
        description: The median, over the covered days, of each day's lowest price.
      - name: lowest_price
        description: The lowest price of a compared offer on any day from `since_day`.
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

  - name: price_drops
    description: One row per racket and recent day on which a known offer made a real drop.
    columns:
      - name: price
        description: The racket's lowest price on that day.
      - name: previous_price
        description: Its lowest price, at any shop, in the `drop_days` before.
      - name: drop_share
        description: The fall, as a share of `previous_price`.
      - name: percent
        description: The fall in whole percent, as buyers and the watch are told it.
      - name: is_current
        description: The offer can still be bought at that price or less.
