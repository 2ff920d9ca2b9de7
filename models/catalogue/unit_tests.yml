unit_tests:
  - name: a_span_breaks_at_a_change_or_a_day_unseen_and_the_last_run_speaks_for_its_day
    model: listing_spans
    given:
      - input: ref('stg_runs')
        format: csv
        rows: |
          run_id,retailer,run_number,observed_at,is_good
          1,shop,1,2026-01-01 06:00:00,true
          2,shop,2,2026-01-02 06:00:00,true
          3,shop,3,2026-01-02 18:00:00,true
          4,shop,,2026-01-03 06:00:00,false
          5,shop,4,2026-01-04 06:00:00,true
          6,shop,5,2026-01-05 06:00:00,true
      - input: ref('stg_sightings')
        format: csv
        rows: |
          item_id,run_id,price,in_stock
          1,1,200,true
          1,2,200,true
          1,3,200,true
          1,5,200,true
          1,6,200,false
          2,1,200,true
          2,2,150,true
          2,3,200,true
      - input: ref('item_parts')
        rows: [{item_id: 1, retailer: shop}, {item_id: 2, retailer: shop}]
      - input: ref('listing_items')
        rows: [{item_id: 1, listing_id: steady}, {item_id: 2, listing_id: blip}]
    expect:
      format: csv
      rows: |
        listing_id,price,first_run_number,last_run_number,first_day,last_day
        steady,200,1,3,2026-01-01,2026-01-02
        steady,200,4,4,2026-01-04,2026-01-04
        steady,200,5,5,2026-01-05,2026-01-05
        blip,200,1,1,2026-01-01,2026-01-01
        blip,150,2,2,2026-01-02,2026-01-01
        blip,200,3,3,2026-01-02,2026-01-02

  - name: a_span_ends_when_the_price_moves_or_the_offer_goes
    model: price_spans
    given:
      - input: ref('listing_spans')
        format: csv
        rows: |
          listing_id,first_run_number,last_run_number,price
          returns,1,1,200
          returns,2,2,200
          returns,3,3,180
          returns,5,5,180
          sale_ended,1,1,200
          sale_ended,2,4,90
      - input: ref('last_sightings')
        format: csv
        rows: |
          listing_id,last_run_number,price,repriced_at
          returns,5,180,
          sale_ended,4,200,2026-01-05
    expect:
      format: csv
      rows: |
        listing_id,price,first_run_number,last_run_number
        returns,200,1,2
        returns,180,3,3
        returns,180,5,5
        sale_ended,200,1,1
        sale_ended,90,2,4
        sale_ended,200,5,5

  - name: a_price_is_valid_until_the_next_good_run_of_its_own_feed
    model: price_history
    given:
      - input: ref('price_spans')
        format: csv
        rows: |
          listing_id,price,first_run_number,last_run_number
          returns,200,1,2
          returns,180,4,4
      - input: ref('offers')
        rows: [{listing_id: returns, retailer: shop}]
      - {input: "ref('last_sightings')", rows: [{listing_id: returns}]}
      - {input: "ref('price_doubts')", rows: []}
      - input: ref('stg_runs')
        format: csv
        rows: |
          retailer,run_number,observed_at
          shop,1,2026-01-01
          shop,2,2026-01-02
          shop,3,2026-01-04
          shop,4,2026-01-05
          other,5,2026-01-06
    expect:
      format: csv
      rows: |
        price,valid_from,valid_to
        200,2026-01-01,2026-01-04
        180,2026-01-05,

  - name: a_silent_or_frozen_feed_is_unconfirmed
    model: feed_health
    given:
      - input: ref('stg_clock')
        format: csv
        rows: |
          as_of
          2026-03-20
      - input: ref('stg_feeds')
        format: csv
        rows: |
          retailer,max_silent_days,max_unchanged_days,is_configured
          sound,3,14,true
          silent,3,14,true
          old date,3,14,true
          frozen,3,14,true
          new,3,14,true
          dropped,3,14,false
      - input: ref('stg_runs')
        format: csv
        rows: |
          run_id,retailer,looked_at,observed_at,status,is_good
          1,sound,2026-03-17,2026-03-17,landed,true
          2,silent,2026-03-16,2026-03-16,landed,true
          3,silent,2026-03-20,2026-03-20,failed,false
          4,old date,2026-03-20,2026-03-10,landed,true
          5,frozen,2026-03-01,2026-03-01,landed,true
          6,frozen,2026-03-20,2026-03-20,unchanged,true
          7,dropped,2026-03-20,2026-03-20,landed,true
    expect:
      format: csv
      rows: |
        retailer,unconfirmed_because
        sound,
        silent,silent
        old date,old_date
        frozen,unchanged
        new,never_landed
        dropped,removed
