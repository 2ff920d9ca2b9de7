unit_tests:
  - name: a_claim_is_read_in_the_whole_sentence_round_its_quote
    model: claim_statements
    given:
      - {input: "ref('passage_cues')", format: sql, rows: select * from gates.passage_cues}
      - {input: "ref('claim_phrases')", format: sql, rows: select * from gates.claim_phrases}
      - {input: "ref('evidence_runs')", rows: [{run_id: 1, racket_id: it}]}
      - input: ref('sources')
        format: csv
        rows: |
          source_id,racket_id,quote,context
          1,it,powerful,It is not light but it is powerful.
          2,it,powerful,It is not very powerful.
          3,it,powerful,Is it powerful?
          4,it,powerful,It is more powerful.
          5,it,powerful,The brand says it is powerful.
          6,it,powerful,It seems powerful.
          7,it,powerful,The grip is powerful.
          8,it,It is,It is powerful.
          9,it,powerful,It is powerful yet lacks power.
          10,it,weighed 368 g,On our scale it weighed 368 g.
          11,another,powerful,It is powerful.
      - input: source('research', 'claims')
        format: sql
        rows: |
          select
              range as claim_id, range as source_id, 1 as run_id, null as opinion_confidence,
              if(range = 10, 'measured_specification', 'performance') as claim_type,
              if(range = 10, 'weight', 'power') as attribute,
              if(range = 10, '368 g', 'High') as value
          from range(1, 12)
    expect:
      format: csv
      rows: |
        claim_id,is_value_in_quote,value_count,is_negated,is_unasserted,is_comparison,is_hearsay,is_hedged,is_about_another_thing,is_measured
        1,true,1,false,false,false,false,false,false,false
        2,true,1,true,false,false,false,false,false,false
        3,true,1,false,true,false,false,false,false,false
        4,true,1,false,false,true,false,false,false,false
        5,true,1,false,false,false,true,false,false,false
        6,true,1,false,false,false,false,true,false,false
        7,true,1,false,false,false,false,false,true,false
        8,false,1,false,false,false,false,false,false,false
        9,true,2,false,false,false,false,false,false,false
        10,true,1,false,false,false,false,false,false,true
        11,false,,false,false,false,false,false,false,false

  - name: a_claim_reports_its_first_fault
    model: claim_bindings
    given:
      - &ways {input: "ref('claim_rules')", format: sql, rows: select * from seeds.claim_rules}
      - {input: "ref('claim_vocabulary')", format: sql, rows: select * from gates.claim_vocabulary}
      - {input: "ref('vocabulary')", rows: [{phrase: ada quill, role: player}]}
      - {input: "ref('stg_clock')", rows: [{as_of: "2026-06-04"}]}
      - input: source('research', 'owned_facts')
        format: csv
        rows: |
          run_id,claim_type,value,statement,listing_id,seen_at
          1,price,199.95,It cost 199.95 EUR.,same,2026-06-01 00:00:01
          2,price,199.95,It cost 199.95 EUR.,same,2026-06-01 00:00:00
          3,price,199.95,It cost 199.95 EUR.,repriced,2026-06-03
      - input: ref('owned_statements')
        format: csv
        rows: |
          racket_id,listing_id,claim_type,value
          it,same,price,199.95
          it,repriced,price,179.95
      # A flag that is left empty raises no fault.
      - input: ref('claim_statements')
        format: csv
        rows: |
          claim_id,racket_id,source_id,source_verdict,lane,claim_type,attribute,value,quote,source_run_id,lapse,is_about_racket,is_value_in_quote,value_count,is_about_another_thing,is_negated,is_unasserted,is_comparison,is_hearsay,is_measured
          1,it,1,accepted,web,performance,power,high,,,,true,true,1,false,false,false,false,false,false
          2,it,1,accepted,web,performance,power,high,,,withdrawn,,,,,,,,,
          3,it,1,accepted,web,health,elbow,cures,,,,,,,,,,,,
          4,it,1,accepted,web,performance,power,huge,,,,,,,,,,,,
          5,it,,,,performance,power,high,,,,,,,,,,,,
          6,it,9,,,performance,power,high,,,,,,,,,,,,
          7,it,1,rejected,web,performance,power,high,,,,,,,,,,,,
          8,it,1,accepted,web,price,price,199.95,,,,,,,,,,,,
          9,it,1,accepted,owned,performance,power,high,,,,,,,,,,,,
          10,it,1,accepted,owned,price,price,199.95,cost 199.95,1,,,,,,,,,,
          11,it,1,accepted,owned,price,price,99.95,cost 199.95,1,,,,,,,,,,
          12,it,1,accepted,owned,price,price,199.95,cost 199.95,2,,,,,,,,,,
          13,it,1,accepted,owned,price,price,199.95,cost 199.95,3,,,,,,,,,,
          14,it,1,accepted,web,performance,power,high,,,,false,,,,,,,,
          15,it,1,accepted,web,performance,power,high,,,,,false,,,,,,,
          16,it,1,accepted,web,performance,power,high,,,,,,2,,,,,,
          17,it,1,accepted,web,suitability,level,beginner,,,,,,2,,,,,,
          18,it,1,accepted,web,performance,power,high,,,,,,,true,,,,,
          19,it,1,accepted,web,performance,power,high,,,,,,,,true,,,,
          20,it,1,accepted,web,performance,power,high,,,,,,,,,true,,,
          21,it,1,accepted,web,performance,power,high,,,,,,,,,,true,,
          22,it,1,accepted,web,performance,power,high,,,,,,,,,,,true,
          23,it,1,accepted,web,declared_specification,shape,round,,,,,,,,,,,true,
          24,it,1,accepted,web,measured_specification,weight,368,,,,,,,,,,,,false
          25,it,1,accepted,web,measured_specification,weight,368,,,,,,,,,,,,true
          26,it,1,accepted,web,player,player,Ada Quill,,,,,,,,,,,,
          27,it,1,accepted,web,player,player,World Champion,,,,,,,,,,,,
    expect:
      format: csv
      rows: |
        claim_id,fault
        1,
        2,withdrawn
        3,never_accepted
        4,not_in_vocabulary
        5,no_source
        6,unknown_source
        7,source_rejected
        8,owned_lane_only
        9,web_lane_only
        10,
        11,value_not_in_quote
        12,expired
        13,expired
        14,about_another_racket
        15,value_not_in_quote
        16,two_values
        17,
        18,about_another_thing
        19,negated
        20,not_asserted
        21,comparison
        22,hearsay
        23,
        24,not_measured
        25,
        26,
        27,unknown_player

  - name: claims_are_weighed_by_role_family_conflict_and_anchor
    model: claims
    given:
      - *ways
      - {input: "ref('claim_anchors')", format: sql, rows: select * from seeds.claim_anchors}
      - {input: "ref('evidence_rules')", format: sql, rows: select * from seeds.evidence_rules}
      - input: ref('claim_bindings')
        format: csv
        rows: |
          claim_id,racket_id,claim_type,attribute,value,tolerance,family,registry_role,role,repeats_another,is_reprint,opinion_confidence,fault
          1,a,declared_specification,balance,low,0,alba,maker,maker,false,false,,
          2,a,declared_specification,balance,high,0,shop,shop,shop,false,false,,
          3,a,performance,manoeuvrability,high,0,lab,tester,tester,false,false,,
          4,a,performance,manoeuvrability,high,0,shop,shop,shop,false,false,,
          5,a,performance,power,high,0,lab,tester,tester,false,false,,
          6,a,performance,control,high,0,lab,tester,tester,false,false,,
          7,a,performance,control,high,0,club,tester,tester,false,false,low,
          8,a,suitability,level,beginner,,guide,reviewer,reviewer,false,false,high,
          9,a,suitability,style,attack,,guide,reviewer,reviewer,false,false,,
          10,a,suitability,style,defence,,guide,reviewer,reviewer,false,false,,
          11,a,suitability,style,defence,,lab,tester,tester,false,false,,
          12,a,positioning,style,control,,alba,maker,maker,false,false,low,
          13,a,price,price,199.95,,catalogue,catalogue,catalogue,false,false,,
          14,a,declared_specification,shape,round,0,alba,maker,maker,false,false,,negated
          20,b,declared_specification,shape,round,0,shop,shop,shop,false,false,,
          21,b,declared_specification,shape,round,0,store,shop,shop,false,false,,
          22,b,declared_specification,shape,diamond,0,mart,shop,shop,false,false,,
          23,b,declared_specification,core,foam,0,shop,shop,shop,false,false,,
          24,b,declared_specification,core,foam,0,shop,shop,shop,false,false,,
          25,b,declared_specification,core,foam,0,,other,other,false,false,,
          26,b,declared_specification,core,foam,0,store,shop,shop,true,true,,
          27,b,declared_specification,core,foam,0,mart,shop,other,false,false,,
          30,c,measured_specification,weight,365,10,lab,tester,tester,false,false,,
          31,c,measured_specification,weight,375,10,club,tester,tester,false,false,,
          32,c,measured_specification,balance_point,26.0,0.7,lab,tester,tester,false,false,,
          40,d,measured_specification,weight,365,10,lab,tester,tester,false,false,,
          41,d,measured_specification,weight,376,10,club,tester,other,false,true,,
    expect:
      format: csv
      rows: |
        claim_id,verdict,rule,band
        1,accepted,maker_says,high
        2,conflicted,maker_disagrees,
        3,accepted,tested_and_anchored,low
        4,insufficient,role_not_granted,
        5,insufficient,no_anchor,
        6,accepted,tested_twice_and_anchored,medium
        7,accepted,tested_twice_and_anchored,low
        8,accepted,advised_and_borne_out,low
        9,insufficient,not_borne_out,
        10,accepted,advised_twice_and_borne_out,medium
        11,accepted,advised_twice_and_borne_out,medium
        12,accepted,maker_says,declared
        13,accepted,owned_source,owned
        14,rejected,negated,
        20,accepted,families_agree,medium
        21,accepted,families_agree,medium
        22,conflicted,sources_disagree,
        23,insufficient,one_family,
        24,insufficient,one_family,
        25,insufficient,unregistered_publisher,
        26,insufficient,reprint,
        27,insufficient,model_doubts_source,
        30,accepted,measured_twice,high
        31,accepted,measured_twice,high
        32,accepted,measured,medium
        40,conflicted,sources_disagree,
        41,conflicted,sources_disagree,

  - name: coverage_names_each_gap
    model: coverage
    given:
      - input: ref('evidence_runs')
        rows: [{racket_id: both}, {racket_id: neither}, {racket_id: undone, lapse: withdrawn}]
      - input: ref('claims')
        format: csv
        rows: |
          racket_id,claim_type,role,verdict,rule
          both,declared_specification,maker,accepted,maker_says
          both,performance,tester,accepted,tested_and_anchored
          neither,declared_specification,maker,conflicted,maker_disagrees
          neither,measured_specification,tester,accepted,measured
          neither,performance,,insufficient,no_source
    expect:
      format: csv
      rows: |
        racket_id,has_official_evidence,has_independent_evidence,open_questions,gaps
        both,true,true,0,[]
        neither,false,false,1,"[official_evidence_absent, independent_performance_evidence_absent]"
