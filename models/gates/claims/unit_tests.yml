unit_tests:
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
        racket_id,has_official_evidence,has_independent_evidence,has_testers_word,open_questions,gaps
        both,true,true,true,0,[]
        neither,false,false,true,1,"[official_evidence_absent, independent_performance_evidence_absent]"
