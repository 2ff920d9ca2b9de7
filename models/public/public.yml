models:
  - name: public_edition
    description: One row, with the time of the prices and the thresholds in `price_rules`.
    config: {tags: [read_by_python]}
    data_tests: [grain: {arguments: {key: []}, config: {severity: error}}]
    columns:
      - {name: as_of, data_type: timestamp, description: The time that the build was made as of.}
      - name: shop_count
        data_type: bigint
        description: Shops with a configured feed that has had a good run.
      - name: verdict_days
        data_type: integer
        description: How many days back a verdict on a price looks.
      - name: min_covered_days
        data_type: integer
        description: With fewer days of prices, it is too early for a verdict.
      - name: min_change_percent
        data_type: integer
        description: A smaller difference is no drop, and leaves a price usual.
      - name: drop_days
        data_type: integer
        description: A drop is measured from the lowest price in this many days before it.
      - name: history_days
        data_type: integer
        description: How many days of history a page shows.

  - name: public_rackets
    description: One row per racket's page. The verdict's figures are those of `price_verdicts`.
    config: {tags: [read_by_python]}
    data_tests: [grain: {arguments: {key: [racket_id]}, config: {severity: error}}]
    columns:
      - {name: racket_id, data_type: varchar, description: '{{ doc("racket_id") }}'}
      - {name: path, data_type: varchar, description: '{{ doc("path") }}'}
      - {name: brand, data_type: varchar, description: '{{ doc("brand") }}'}
      - {name: brand_path, data_type: varchar, description: The address of its brand's page.}
      - {name: name, data_type: varchar, description: '{{ doc("racket_name") }}'}
      - {name: model_year, data_type: integer, description: '{{ doc("model_year") }}'}
      - {name: players, data_type: "varchar[]", description: '{{ doc("players") }}'}
      - {name: aliases, data_type: "varchar[]", description: '{{ doc("aliases") }}'}
      - name: colours
        data_type: varchar[]
        description: The colours that end its name, which other languages translate.
      - {name: model_id, data_type: varchar, description: Equal for the same model in any year.}
      - {name: series_id, data_type: varchar, description: '{{ doc("series_id") }}'}
      - {name: generation, data_type: double, description: '{{ doc("generation") }}'}
      - {name: previous_racket_id, data_type: varchar, description: '{{ doc("previous_racket_id") }}'}
      - {name: next_racket_id, data_type: varchar, description: '{{ doc("next_racket_id") }}'}
      - {name: audience, data_type: varchar, description: '{{ doc("audience") }}'}
      - {name: audience_reason, data_type: varchar, description: '{{ doc("audience_reason") }}'}
      - name: is_for_beginners
        data_type: boolean
        description: A shop says that it is for beginners, even if another disputes it.
      - name: is_for_experts
        data_type: boolean
        description: A shop says that it is for experts, even if another disputes it.
      - {name: image_url, data_type: varchar, description: '{{ doc("racket_image_url") }}'}
      - name: operators_facts
        data_type: varchar[]
        description: The attributes that the operator stated of it, `year` and `photo` among them.
      - {name: is_ambiguous, data_type: boolean, description: '{{ doc("is_ambiguous") }}'}
      - {name: availability, data_type: varchar, description: '{{ doc("availability") }}'}
      - {name: shop_count, data_type: bigint, description: '{{ doc("shop_count") }}'}
      - name: verdict
        data_type: varchar
        description: >-
          Its best price against earlier days: `lowest`, `below_usual`, `usual`, `above_usual`,
          `too_early` or `no_offer`.
      - name: compared_price
        data_type: decimal(12, 2)
        description: The best price, which the verdict is about.
      - name: usual_price
        data_type: decimal(12, 2)
        description: The median, over the covered days, of each day's lowest price.
      - name: usual_total
        data_type: decimal(15, 2)
        description: The usual price with shipping. Null unless shipping changes the comparison.
      - name: percent_under_usual
        data_type: bigint
        description: How far `compared_price` is under `usual_price`, in whole percent.
      - name: lowest_price
        data_type: decimal(12, 2)
        description: The lowest price of a compared offer on any day from `since_day`.
      - name: highest_price
        data_type: decimal(12, 2)
        description: The highest of the covered days' lowest prices.
      - {name: since_day, data_type: date, description: The first covered day.}
      - name: covered_days
        data_type: bigint
        description: Days on which every compared offer could be bought.
      - name: compared_shops
        data_type: varchar[]
        description: The shops that the verdict is about.
      - name: lowest_seen
        data_type: >-
          struct(price decimal(12, 2), shop varchar, "day" date, day_count bigint, since_day date)
        description: >-
          While it is too early for a verdict, the lowest price so far: its row of
          `lowest_seen_prices`.
      - name: specifications
        data_type: >-
          struct("attribute" varchar, "value" varchar, min_grams integer, max_grams integer,
          statements struct("value" varchar, shops varchar[])[])[]
        description: Its rows of `specifications`.
      - name: similar_rackets
        data_type: >-
          struct(racket_id varchar, shared varchar[], different varchar[], is_cheaper boolean)[]
        description: Its rows of `similar_rackets`, in order.

  - name: public_offers
    description: One row per offer, ended ones too.
    config: {tags: [read_by_python]}
    data_tests: [grain: {arguments: {key: [racket_id, position]}, config: {severity: error}}]
    columns:
      - {name: racket_id, data_type: varchar, description: '{{ doc("racket_id") }}'}
      - {name: position, data_type: bigint, description: Its place on the racket's page.}
      - {name: shop, data_type: varchar, description: '{{ doc("retailer_name") }}'}
      - {name: title, data_type: varchar, description: '{{ doc("listing_title") }}'}
      - name: url
        data_type: varchar
        description: "Where the site sends a reader: its link in `offer_links`."
      - {name: price, data_type: "decimal(12, 2)", description: '{{ doc("price") }}'}
      - {name: shipping, data_type: "decimal(12, 2)", description: '{{ doc("shipping") }}'}
      - {name: in_stock, data_type: boolean, description: '{{ doc("in_stock") }}'}
      - {name: seen_at, data_type: timestamp, description: '{{ doc("last_seen_at") }}'}
      - name: state
        data_type: varchar
        description: >-
          `buyable` where its price counts. Else `no_link`, `stock_unread`, `price_in_doubt`,
          `sold_out`, `unconfirmed` or `ended`.
      - {name: is_best, data_type: boolean, description: '{{ doc("is_best") }}'}
      - name: is_compared
        data_type: boolean
        description: The verdict on the racket's price rests on it.
      - name: is_price_suspect
        data_type: boolean
        description: Its price is in doubt, whatever its state.
      - name: is_slip
        data_type: boolean
        description: The operator called its price a slip, so no page prints it.
      - {name: retailer, data_type: varchar, description: '{{ doc("retailer") }}'}
      - name: listed_under
        data_type: varchar
        description: The name of its shop's other feed, where that one has the better offer.
      - name: vouchers
        data_type: struct(code varchar, "text" varchar, last_day date, min_spend decimal(12, 2))[]
        description: "The vouchers that hold for it today: its rows of `offer_vouchers`."

  - name: public_price_spans
    description: >
      One row per racket, shop and unbroken run of days at one price. A day in no span is a gap.
    config: {tags: [read_by_python]}
    data_tests:
      - grain:
          arguments: {key: [racket_id, shop_id, first_day]}
          config: {severity: error}
    columns:
      - {name: racket_id, data_type: varchar, description: '{{ doc("racket_id") }}'}
      - {name: shop, data_type: varchar, description: The shop's name.}
      - name: first_day
        data_type: date
        description: The span's first day, in UTC, and at most `history_days` ago.
      - {name: last_day, data_type: date, description: "The span's last day, which it includes."}
      - name: price
        data_type: decimal(12, 2)
        description: >-
          The shop's price before shipping. Of several listings, the lowest that could be bought.
      - {name: state, data_type: varchar, description: "`buyable`, `sold_out` or `price_in_doubt`."}
      - {name: shop_id, data_type: varchar, description: '{{ doc("shop_id") }}'}

  - name: public_price_drops
    description: >
      One row per racket, for its latest recent drop that still holds. The shop, the price and the
      fall are those of today's best offer.
    config: {tags: [read_by_python]}
    data_tests: [grain: {arguments: {key: [racket_id]}, config: {severity: error}}]
    columns:
      - {name: racket_id, data_type: varchar, description: '{{ doc("racket_id") }}'}
      - {name: day, data_type: date, description: '{{ doc("drop_day") }}'}
      - name: shop
        data_type: varchar
        description: The feed that has today's best offer, by name.
      - name: price
        data_type: decimal(12, 2)
        description: Today's best price, before shipping.
      - {name: previous_price, data_type: "decimal(12, 2)", description: '{{ doc("previous_price") }}'}
      - {name: drop_share, data_type: "decimal(5, 4)", description: '{{ doc("drop_share") }}'}
      - {name: percent, data_type: bigint, description: '{{ doc("drop_percent") }}'}
      - {name: added_shipping, data_type: "decimal(13, 2)", description: '{{ doc("best_added_shipping") }}'}

  - name: public_old_addresses
    description: One row per published address that is no longer a page.
    config: {tags: [read_by_python]}
    data_tests: [grain: {arguments: {key: [path]}, config: {severity: error}}]
    columns:
      - {name: path, data_type: varchar, description: '{{ doc("path") }}'}
      - name: target_path
        data_type: varchar
        description: Where it leads now. Null when it was withdrawn.

unit_tests:
  - name: hiding_shipping_moves_no_offer_up_the_list
    model: public_offers
    given:
      - input: ref('offer_prices')
        format: csv
        rows: |
          racket_id,listing_id,retailer_name,price,shipping,is_counted,is_best
          r,a,best,100,0,true,true
          r,b,silent,200,,true,false
          r,c,frank,198,5,true,false
      - {input: "ref('price_verdicts')", rows: [{racket_id: r}]}
      - {input: "ref('offer_links')", rows: []}
      - {input: "ref('offer_vouchers')", rows: []}
    expect:
      rows: [{shop: best, position: 1}, {shop: frank, position: 2}, {shop: silent, position: 3}]
