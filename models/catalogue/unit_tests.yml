unit_tests:
  - name: a_span_ends_when_the_price_moves_or_the_offer_goes
    model: price_spans
    given:
      - input: ref('stg_sightings')
        format: csv
        rows: |
          item_id,run_number,observed_at,price
          1,1,2026-01-01,200
          1,2,2026-01-02,200
          1,3,2026-01-03,180
          1,5,2026-01-05,180
          2,1,2026-01-01,200
          2,2,2026-01-02,19
          2,3,2026-01-03,200
          2,4,2026-01-04,200
          2,5,2026-01-05,450
          3,1,2026-01-01,200
          3,2,2026-01-02,90
          3,3,2026-01-03,90
          3,4,2026-01-04,90
      - input: ref('listing_items')
        format: csv
        rows: |
          item_id,listing_id,last_run_number
          1,returns,5
          2,glitches,5
          3,clearance,4
      - input: ref('listing_parts')
        format: csv
        rows: |
          listing_id,retailer
          returns,shop
          glitches,shop
          clearance,shop
      - input: ref('stg_runs')
        format: csv
        rows: |
          retailer,run_number,observed_at
          shop,1,2026-01-01
          shop,2,2026-01-02
          shop,3,2026-01-03
          shop,4,2026-01-04
          shop,5,2026-01-05
    expect:
      format: csv
      rows: |
        listing_id,price,valid_from,valid_to,is_price_suspect
        returns,200,2026-01-01,2026-01-03,false
        returns,180,2026-01-03,2026-01-04,false
        returns,180,2026-01-05,,false
        glitches,200,2026-01-01,2026-01-02,false
        glitches,19,2026-01-02,2026-01-03,true
        glitches,200,2026-01-03,2026-01-05,false
        glitches,450,2026-01-05,,true
        clearance,200,2026-01-01,2026-01-02,false
        clearance,90,2026-01-02,2026-01-05,false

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
          retailer,max_silent_days,max_unchanged_days
          sound,3,14
          silent,3,14
          old date,3,14
          frozen,3,14
          new,3,14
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
    expect:
      format: csv
      rows: |
        retailer,unconfirmed_because
        sound,
        silent,silent
        old date,old_date
        frozen,unchanged
        new,never_landed
