unit_tests:
  - name: only_an_offer_that_can_be_bought_is_best
    model: offer_prices
    given:
      - input: ref('listing_states')
        format: csv
        rows: |
          racket_id,listing_id,price,shipping,in_stock,status,doubt,url,is_stock_unread
          shipping_counts,a,100,10,true,live,,link,false
          shipping_counts,b,105,0,true,live,,link,false
          silence_gains_nothing,c,100,6,true,live,,link,false
          silence_gains_nothing,d,103,,true,live,,link,false
          silence_loses_nothing,e,100,0,true,live,,link,false
          silence_loses_nothing,f,99,,,live,,link,false
          false_bargains,g,100,,true,live,,link,false
          false_bargains,h,50,,false,live,,link,false
          false_bargains,i,10,,true,live,leap,link,false
          false_bargains,j,60,,true,stale,,link,false
          false_bargains,k,70,,true,unconfirmed,,link,false
          false_bargains,l,80,,true,live,,,false
          false_bargains,m,90,,,live,,link,true
          both_weak,n,100,,true,live,,,false
          both_weak,o,90,,,live,,link,true
    expect:
      format: csv
      rows: |
        listing_id,reason,is_best
        a,,false
        b,,true
        c,,true
        d,,false
        e,,false
        f,,true
        g,,true
        h,sold_out,false
        i,price_in_doubt,false
        j,ended,false
        k,unconfirmed,false
        l,no_link,false
        m,stock_unread,false
        n,,true
        o,stock_unread,false

  - name: a_racket_with_no_best_price_says_why
    model: best_prices
    given:
      - input: ref('offer_prices')
        format: csv
        rows: |
          racket_id,listing_id,shop_id,reason,is_on_sale,is_best
          two_shops,a,a,,true,true
          two_shops,b,b,no_link,true,false
          two_colours,a,a,,true,false
          two_colours,b,a,,true,true
          sold_out,a,a,sold_out,false,false
          sold_out,b,b,ended,false,false
          unseen,a,a,sold_out,false,false
          unseen,b,b,unconfirmed,false,false
          glitch,a,a,price_in_doubt,false,false
          ended,a,a,ended,false,false
          ended,b,b,withdrawn,false,false
    expect:
      format: csv
      rows: |
        racket_id,availability,shop_count,listing_id
        two_shops,several_shops,2,a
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
        rows:
          - {verdict_days: 90, min_covered_days: 14, min_change_percent: 5, drop_days: 30, wide_ratio: 3}
      - &history
        input: ref('offer_spans')
        format: sql
        fixture: price_stories
      - &offers
        input: ref('offer_prices')
        format: sql
        fixture: price_story_offers
      - input: ref('best_prices')
        format: sql
        rows: |
          select racket_id, price::decimal(12, 2) as price, null::decimal(12, 2) as shipping
          from (
              select unnest([
                  'flat', 'cut_undone', 'raised_first', 'sold_out', 'glitch', 'old_glitch',
                  'old_enough', 'few_shared_days'
              ]), 200
              union all values ('cut', 190), ('small_cut', 191), ('rise', 210), ('newcomer', 150),
                  ('restocked', 150), ('young', 151), ('low_in_a_gap', 180), ('old_low', 180),
                  ('gone', null)
          ) as best (racket_id, price)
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
        newcomer,below_usual,150,200,150,90
        sold_out,usual,200,200,200,90
        restocked,below_usual,150,200,150,90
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
