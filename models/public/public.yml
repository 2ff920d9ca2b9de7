exposures:
  - name: site
    type: application
    description: The public database, and the static site that is rendered from it.
    owner: {name: The operator}
    depends_on:
      - ref('public_edition')
      - ref('public_rackets')
      - ref('public_offers')
      - ref('public_price_spans')
      - ref('public_price_drops')
      - ref('public_old_addresses')
      - ref('public_advice')
      - ref('public_broader_values')
      - ref('public_contrasts')
      - ref('public_finder_values')
      - ref('public_lists')
      - ref('public_meanings')
      - ref('public_pairs')
      - ref('public_racket_feeds')
      - ref('public_racket_pages')
      - ref('public_redirects')
      - ref('public_search_terms')
      - ref('public_search_words')
      - ref('public_shops')
      - ref('public_standings')

models:
  - name: public_edition
    description: One row, with the time of the prices and the thresholds in `price_rules`.
    columns:
      - {name: as_of, description: The time that the build was made as of.}
      - {name: shop_count, description: Shops with a configured feed that has had a good run.}

  - name: public_rackets
    description: One row per racket's page. The verdict's figures are those of `price_verdicts`.
    columns:
      - {name: path, description: The page's address below the site's root.}
      - {name: brand_path, description: The address of its brand's page.}
      - {name: players, description: The players that its shops name.}
      - {name: aliases, description: Other spellings of its name.}
      - {name: colours, description: "The colours that end its name, which other languages translate."}
      - {name: model_id, description: Equal for the same model in any year.}
      - {name: audience, description: As in `racket_audiences`.}
      - {name: audience_reason, description: Why it has that audience.}
      - {name: is_for_beginners, description: "A shop says so, even if another disputes it."}
      - {name: is_for_experts, description: "A shop says so, even if another disputes it."}
      - {name: series_id, description: "As in `racket_families`, with its generation and neighbours."}
      - {name: availability, description: As in `best_prices`.}
      - {name: compared_price, description: "The best price, which the verdict is about."}
      - {name: lowest_seen, description: Its row of `lowest_seen_prices`.}
      - {name: compared_shops, description: The shops that the verdict is about.}
      - {name: specifications, description: Its rows of `specifications`.}
      - {name: similar_rackets, description: "Its rows of `similar_rackets`, in order."}

  - name: public_offers
    description: One row per offer, ended ones too.
    columns:
      - {name: position, description: Its place on the racket's page.}
      - {name: title, description: The shop's own title.}
      - {name: url, description: Its link in `offer_links`.}
      - {name: shipping, description: Null where the shop does not state it.}
      - {name: in_stock, description: Null where the shop does not state it.}
      - {name: seen_at, description: When the price was last seen.}
      - name: state
        description: >
          `buyable` where its price counts. Else `no_link`, `stock_unread`, `price_in_doubt`,
          `sold_out`, `unconfirmed` or `ended`.
      - {name: is_price_suspect, description: "Its price is in doubt, whatever its state."}
      - {name: is_slip, description: "The operator called its price a slip, so no page prints it."}
      - {name: is_best, description: It is the racket's best offer.}
      - {name: is_compared, description: The verdict rests on it.}
      - name: listed_under
        description: The name of its shop's other feed, where that one has the better offer.
      - {name: vouchers, description: Its rows of `offer_vouchers`.}

  - name: public_price_spans
    description: >
      One row per racket, shop and unbroken run of days at one price. A day in no span is a gap.
    columns:
      - {name: last_day, description: The span includes it.}
      - {name: state, description: "`buyable`, `sold_out` or `price_in_doubt`."}

  - name: public_price_drops
    description: >
      One row per racket, for its latest recent drop that still holds. The shop, the price and the
      fall are those of today's best offer.

  - name: public_old_addresses
    description: One row per published address that is no longer a page.
    columns:
      - {name: target_path, description: Where it leads now. Null when it was withdrawn.}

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
