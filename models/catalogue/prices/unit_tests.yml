unit_tests:
  - name: only_an_offer_that_can_be_bought_is_best
    model: best_prices
    given:
      - input: ref('offers')
        format: csv
        rows: |
          racket_id,listing_id,retailer,price,shipping,in_stock,status,is_price_suspect
          shipping_counts,a,a,100,10,true,live,false
          shipping_counts,b,b,105,0,true,live,false
          silence_gains_nothing,a,a,100,6,true,live,false
          silence_gains_nothing,b,b,103,,true,live,false
          silence_loses_nothing,a,a,100,0,true,live,false
          silence_loses_nothing,b,b,99,,,live,false
          false_bargains,a,a,100,,true,live,false
          false_bargains,b,b,50,,false,live,false
          false_bargains,c,c,10,,true,live,true
          false_bargains,d,d,60,,true,stale,false
          false_bargains,e,e,70,,true,unconfirmed,false
          two_colours,a,a,100,,true,live,false
          two_colours,b,a,90,,true,live,false
          sold_out,a,a,100,,false,live,false
          sold_out,b,b,100,,true,stale,false
          unseen,a,a,100,,false,live,false
          unseen,b,b,100,,true,unconfirmed,false
          glitch,a,a,10,,true,live,true
          ended,a,a,100,,true,stale,false
    expect:
      format: csv
      rows: |
        racket_id,availability,shop_count,listing_id
        shipping_counts,several_shops,2,b
        silence_gains_nothing,several_shops,2,a
        silence_loses_nothing,several_shops,2,b
        false_bargains,one_shop,1,a
        two_colours,one_shop,1,b
        sold_out,sold_out,0,
        unseen,unconfirmed,0,
        glitch,price_in_doubt,0,
        ended,ended,0,

  - name: a_verdict_compares_like_with_like
    model: price_verdicts
    given:
      - &clock
        input: ref('stg_clock')
        rows: [{as_of: "2026-06-30 06:00:00"}]
      - &rules
        input: ref('price_rules')
        rows: [{verdict_days: 90, min_covered_days: 14, min_change_percent: 5, drop_days: 30}]
      - &history
        input: ref('offer_spans')
        format: sql
        fixture: price_stories
      - &offers
        input: ref('offers')
        format: sql
        fixture: price_story_offers
      - input: ref('best_prices')
        format: sql
        rows: |
          select unnest([
              'flat', 'cut', 'small_cut', 'cut_undone', 'rise', 'raised_first', 'newcomer',
              'sold_out', 'restocked', 'glitch', 'old_glitch', 'young', 'old_enough',
              'low_in_a_gap', 'few_shared_days', 'old_low'
          ]) as racket_id, 1 as price
          union all select 'gone', null
    expect:
      format: csv
      rows: |
        racket_id,verdict,price,usual_price,lowest_price,covered_days
        flat,usual,200,200,200,90
        cut,lowest,190,200,190,90
        small_cut,usual,191,200,191,90
        cut_undone,usual,200,200,150,90
        rise,above_usual,210,200,200,90
        raised_first,usual,200,200,200,90
        newcomer,usual,200,200,200,90
        sold_out,usual,200,200,200,90
        restocked,usual,200,200,200,90
        glitch,usual,200,200,200,90
        old_glitch,usual,200,200,200,89
        young,too_early,,,,
        old_enough,usual,200,200,200,14
        low_in_a_gap,below_usual,180,200,150,89
        few_shared_days,usual,200,200,200,20
        old_low,lowest,180,200,180,90
        gone,no_offer,,,,

  - name: a_drop_needs_a_known_offer_and_a_new_low
    model: price_drops
    given: [*clock, *rules, *history, *offers]
    expect:
      format: csv
      rows: |
        racket_id,day,price,previous_price,percent,is_current
        cut,2026-06-28,190,200,5,true
        cut_undone,2026-06-20,150,200,25,false
        young,2026-06-30,151,200,24,true
        low_in_a_gap,2026-05-11,150,200,25,false
        low_in_a_gap,2026-06-30,180,200,10,true
        old_low,2026-06-30,180,200,10,true
