unit_tests:
  - name: titles_under_one_code_may_contradict_each_other
    model: code_pairs
    given:
      - input: ref('ladder_listings')
        format: csv
        rows: |
          listing_id,kind,is_trusted,first_day,brand,model_year,defining_words,variants,barcodes,part_number
          anchor,racket,true,2026-01-01,Nox,2025,"[genius, pro]",[pro],[B1],P1
          by barcode,racket,false,2026-01-02,,,[],[],[B1],
          by part number,racket,false,2026-01-02,NOX,2025,"[genius, pro]",[pro],[],P1
          foreign part number,racket,false,2026-01-02,Head,2025,"[genius, pro]",[pro],[],P1
          variant of part number,racket,false,2026-01-02,Nox,2025,"[genius, pro]",[pro],[B2],P1
          other brand,racket,false,2026-01-02,Head,2025,"[genius, pro]",[pro],[B1],
          other year,racket,false,2026-01-02,Nox,2024,"[genius, pro]",[pro],[B1],
          other line,racket,false,2026-01-02,Nox,2025,[equation],[],[B1],
          other variant,racket,false,2026-01-02,Nox,2025,"[genius, junior]",[junior],[B1],
          added variant,racket,false,2026-01-02,Nox,2025,"[genius, junior, pro]","[junior, pro]",[B1],
          short by barcode,racket,false,2026-01-02,Nox,2025,[genius],[],[B1],
          short by part number,racket,false,2026-01-02,Nox,2025,[genius],[],[],P1
          pack,pack,false,2026-01-02,Nox,2025,"[genius, pro]",[pro],[B1],
    expect:
      format: csv
      rows: |
        listing_id,rung,contradiction
        by barcode,barcode,
        by part number,part_number,
        other brand,barcode,code_on_two_brands
        other year,barcode,code_on_two_years
        other line,barcode,code_on_two_models
        other variant,barcode,code_on_two_models
        added variant,barcode,code_on_two_models
        short by barcode,barcode,
        short by part number,part_number,code_on_two_models

  - name: the_weaker_claim_to_a_code_waits
    model: code_links
    given:
      - input: ref('code_pairs')
        format: csv
        rows: |
          listing_id,other_listing_id,rung,code,is_stated,is_trusted,is_one_shop,is_late,stated_day,other_stated_day,contradiction
          first,newcomer,barcode,B1,true,true,false,false,2026-01-01,2026-01-02,code_on_two_years
          newcomer,first,barcode,B1,true,true,false,false,2026-01-02,2026-01-01,code_on_two_years
          split off,first,barcode,B1,true,false,false,false,2026-01-02,2026-01-01,
          one,other,barcode,B2,true,true,true,false,2026-01-01,2026-01-01,code_on_two_models
          other,one,barcode,B2,true,true,true,false,2026-01-01,2026-01-01,code_on_two_models
      - input: ref('code_omissions')
        rows: []
      - input: ref('different_listings')
        format: csv
        rows: |
          listing_id,other_listing_id
          first,split off
    expect:
      format: csv
      rows: |
        listing_id,objection,is_blocking,is_ignored
        first,code_on_two_years,false,false
        newcomer,code_on_two_years,true,false
        split off,not_the_same,false,false
        one,code_reused,false,true
        other,code_reused,false,true

  - name: codes_lend_a_year_and_must_lead_to_one_racket
    model: coded_listings
    given:
      - input: ref('ladder_listings')
        format: csv
        rows: |
          listing_id,kind,is_trusted,model_year,barcodes
          dated,racket,true,2025,[B1]
          undated,racket,true,,[B1]
          elsewhere,racket,true,2024,[B2]
          both codes,racket,false,,"[B1, B2]"
      - input: ref('fuller_names')
        rows: []
      - input: ref('code_links')
        rows: []
      - input: ref('sound_links')
        format: csv
        rows: |
          listing_id,other_listing_id,rung
          dated,undated,barcode
          undated,dated,barcode
          both codes,dated,barcode
          both codes,elsewhere,barcode
    expect:
      format: csv
      rows: |
        listing_id,group_id,model_year,code_rung,code_refusal
        dated,dated,2025,barcode,
        undated,dated,2025,barcode,
        elsewhere,elsewhere,2024,,
        both codes,both codes,,,code_on_two_rackets

  - name: namesakes_that_something_tells_apart_are_contested
    model: name_contests
    given:
      - input: ref('coded_listings')
        format: csv
        rows: |
          listing_id,group_id,model_key,is_trusted,retailer,first_day,first_seen_at,last_seen_at,has_weight,players,title_codes,barcodes
          his,1,nova,true,a,2026-01-01,,,false,[his],[],[]
          hers,2,nova,true,b,2026-01-02,,,false,[hers],[],[]
          coded,3,trio,true,a,2026-01-01,,,false,[],[11111],[]
          recoded,4,trio,false,b,2026-01-01,,,false,[],[22222],[]
          once,5,turbo,true,a,2026-01-01,2026-01-01,2026-01-09,false,[],[],[]
          twice,6,turbo,true,a,2026-01-05,2026-01-05,2026-01-09,false,[],[],[]
          old sku,7,spin,true,a,2026-01-01,2026-01-01,2026-01-04,false,[],[],[]
          new sku,8,spin,true,a,2026-01-05,2026-01-05,2026-01-09,false,[],[],[]
          355 g,9,aero,true,a,2026-01-01,2026-01-01,2026-01-09,true,[],[],[]
          365 g,10,aero,true,a,2026-01-01,2026-01-01,2026-01-09,true,[],[],[]
    expect:
      format: csv
      rows: |
        listing_id,objection
        hers,players_differ
        recoded,title_codes_differ
        twice,listed_twice

  - name: an_undated_title_takes_a_year_only_on_evidence
    model: year_matches
    given:
      - input: ref('coded_listings')
        format: csv
        rows: |
          listing_id,is_trusted,first_day,model_key,line,line_words,generations
          one generation,true,2026-01-01,a 4,a,[a],[4]
          long generation,true,2026-01-01,b 3,b,[b],[3]
          new line,true,2026-01-01,c,c,[c],[]
          one witness,true,2026-01-01,d,d,[d],[]
          two years,true,2026-01-01,e 2,e,[e],[2]
          both forms,true,2026-01-01,f 2,f,[f],[2]
          before next season,true,2026-01-01,g 2,g,[g],[2]
      - input: ref('name_holders')
        format: csv
        rows: |
          listing_id,brand,first_day,model_key,model_year
          a,Nox,2026-01-01,a 4,2025
          b,Nox,2026-01-01,b 3,2025
          c,Nox,2026-01-01,c,2025
          d,Nox,2026-01-01,d,2025
          e,Nox,2026-01-01,e 2,2025
          f,Nox,2026-01-01,f 2,2025
          g,Nox,2026-01-01,g 2,2025
      - input: ref('season_arrivals')
        rows: []
      - input: ref('season_witnesses')
        format: csv
        rows: |
          brand,mark,model_year,is_trusted,since_day,is_confirmed
          nox,generation b 3,2024,true,2026-01-01,
          nox,line c,2025,true,2026-01-01,true
          nox,line d,2025,true,2026-01-01,false
          nox,name e 2,2024,true,2026-01-01,
          nox,name f 2,,true,2026-01-01,
          nox,name g 2,2027,true,2026-10-01,
    expect:
      format: csv
      rows: |
        listing_id,objection,one_season
        one generation,,generation
        long generation,year_unstated,
        new line,,line
        one witness,year_unstated,
        two years,several_years,
        both forms,both_forms_sold,
        before next season,,generation

  - name: a_namesake_is_ruled_out_by_its_year_or_barcode
    model: namesakes
    given:
      - &named_listings
        input: ref('coded_listings')
        format: csv
        rows: |
          listing_id,is_trusted,first_day,brand,line,defining_words,model_key,model_year,model_words,generations,unknown_words,barcodes,latest_season
          same,false,2026-02-01,Nox,a,[a],a 2 red,2026,"[a, 2, red]",[2],[],[],2026
          other year,false,2026-02-01,Nox,a,[a],a 2 red,2025,"[a, 2, red]",[2],[],[],2026
          other barcode,false,2026-02-01,Nox,a,[a],a 2 red,2026,"[a, 2, red]",[2],[],[B2],2026
          older,false,2025-06-01,Nox,a,[a],a 2 red,,"[a, 2, red]",[2],[],[],2025
          autumn arrival,false,2025-10-01,Nox,a,[a],a 2 red,,"[a, 2, red]",[2],[],[],2026
          rejected,false,2026-02-01,Nox,a,[a],a 2 red,2026,"[a, 2, red]",[2],[],[],2026
          odd word,false,2026-02-01,Nox,a,[a],a 2 zap red,2026,"[a, 2, zap, red]",[2],[zap],[],2026
          no generation,false,2026-02-01,Nox,a,[a],a red,2026,"[a, red]",[],[],[],2026
          no colour,false,2026-02-01,Nox,a,[a],a 2,2026,"[a, 2]",[2],[],[],2026
          other colour,false,2026-02-01,Nox,a,[a],a 2 blue,2026,"[a, 2, blue]",[2],[],[],2026
      - &name_holder
        input: ref('name_holders')
        format: csv
        rows: |
          listing_id,first_day,brand,line,defining_words,model_key,model_year,model_words,generations,unknown_words,barcodes
          holder,2026-01-01,Nox,a,[a],a 2 red,2026,"[a, 2, red]",[2],[],[B1]
      - {input: "ref('season_arrivals')", rows: []}
      - {input: "ref('year_matches')", rows: []}
    expect:
      format: csv
      rows: |
        listing_id,likeness,ruled_out_by,doubt
        same,same_name,,
        other year,other_year,years_differ,
        other barcode,same_name,barcodes_differ,
        older,other_year,later_season,
        autumn arrival,other_year,,
        rejected,same_name,,

  - name: a_name_is_near_one_that_only_adds_or_lacks_words
    model: near_name_holders
    given: [*named_listings, *name_holder]
    expect: &near_holders
      format: csv
      rows: |
        model_key,model_words,brand,line,defining_words,holder_id,holder_key
        a 2 zap red,"[a, 2, zap, red]",Nox,a,[a],holder,a 2 red
        a red,"[a, red]",Nox,a,[a],holder,a 2 red
        a 2,"[a, 2]",Nox,a,[a],holder,a 2 red

  - name: a_near_name_is_in_doubt
    model: near_names
    given:
      - *named_listings
      - *name_holder
      - {input: "ref('near_name_holders')", <<: *near_holders}
    expect:
      format: csv
      rows: |
        listing_id,likeness,ruled_out_by,doubt
        odd word,near_name,,unknown_word
        no generation,near_name,,generation_unstated
        no colour,near_name,,colour_unstated

  - name: the_operator_rules_a_match_out
    model: name_matches
    given:
      - *named_listings
      - *name_holder
      - input: ref('namesakes')
        format: csv
        rows: |
          listing_id,holder_id,likeness,ruled_out_by
          other year,holder,other_year,years_differ
          rejected,holder,same_name,
      - input: ref('near_names')
        rows: [{listing_id: odd word, holder_id: holder, likeness: near_name, doubt: unknown_word}]
      - input: ref('different_listings')
        rows: [{listing_id: rejected, other_listing_id: holder}]
    expect:
      format: csv
      rows: |
        listing_id,likeness,ruled_out_by,doubt
        other year,other_year,years_differ,
        rejected,same_name,not_the_same,
        odd word,near_name,,unknown_word

  - name: a_name_follows_one_holder_creates_or_is_refused
    model: name_verdicts
    given:
      - input: ref('coded_listings')
        format: csv
        rows: |
          listing_id,is_trusted,first_day,brand,model_year,unknown_words
          holder,true,2026-01-01,Nox,2025,[]
          follower,false,2026-01-01,Nox,2025,[]
          two fit,false,2026-01-01,Nox,2025,[]
          came before the second,false,2026-01-01,Nox,2025,[]
          alone,false,2026-01-01,Nox,2025,[]
          vetoed,false,2026-01-01,Nox,2025,[]
          brandless,true,2026-01-01,,2025,[]
          misspelt,true,2026-01-01,Nox,2025,[equatiun]
          near another,true,2026-01-01,Nox,2025,[]
          undated,true,2026-01-01,Nox,,[]
          led past a veto,false,2026-01-01,Nox,,[]
      - input: ref('name_matches')
        format: csv
        rows: |
          listing_id,holder_id,holder_first_day,likeness,ruled_out_by,doubt
          holder,holder,2026-01-01,same_name,,
          follower,holder,2026-01-01,same_name,,
          two fit,holder,2026-01-01,same_name,,
          two fit,namesake,2026-01-01,same_name,,
          came before the second,holder,2026-01-01,same_name,,
          came before the second,namesake,2026-03-01,same_name,,
          vetoed,holder,2026-01-01,same_name,barcodes_differ,
          near another,holder,2026-01-01,near_name,,unknown_word
          undated,holder,2026-01-01,other_year,,
          led past a veto,undated,2026-01-01,same_name,,
          led past a veto,holder,2026-01-01,other_year,barcodes_differ,
      - input: ref('odd_barcodes')
        rows: []
      - input: ref('name_contests')
        rows: []
      - input: ref('vocabulary')
        format: csv
        rows: |
          phrase,brand,role
          equation,Nox,model
      - {input: "ref('filed_variants')", rows: []}
    expect:
      format: csv
      rows: |
        listing_id,holder_id,creates,refusal
        holder,,true,
        follower,holder,false,
        two fit,,false,several_rackets
        came before the second,holder,false,
        alone,,false,may_not_create
        vetoed,,false,barcodes_differ
        brandless,,false,unknown_brand
        misspelt,,false,possible_typo
        near another,,false,unknown_word
        undated,holder,false,
        led past a veto,,false,barcodes_differ
