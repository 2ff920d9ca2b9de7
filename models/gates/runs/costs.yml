models:
  - name: costs
    description: One row per racket that has had a research run, failed runs included.
    data_tests: [grain: {arguments: {key: [racket_id]}}]
    columns:
      - name: accepted_claims
        description: Distinct facts that its runs proposed, and that the gates accept today.
      - name: cost_per_accepted_claim
        description: Null when no claim is accepted, or the cost of any call is unknown.

unit_tests:
  - name: failed_runs_are_paid_for_and_an_unknown_cost_is_not_zero
    model: costs
    given:
      - input: ref('outcomes')
        format: csv
        rows: |
          run_id,racket_id,failure_class,known_cost,calls_of_unknown_cost
          1,retried,cut_off,0.1,0
          2,retried,,0.3,0
          3,timed_out,,0.2,1
          4,barren,,0.2,0
      - input: ref('claims')
        format: csv
        rows: |
          run_id,racket_id,claim_type,attribute,value,verdict
          2,retried,declared_specification,shape,round,accepted
          2,retried,declared_specification,shape,round,accepted
          2,retried,declared_specification,balance,low,accepted
          2,retried,performance,power,high,insufficient
          9,retried,performance,control,high,accepted
          3,timed_out,declared_specification,shape,round,accepted
    expect:
      format: csv
      rows: |
        racket_id,runs,failed_runs,accepted_claims,cost_per_accepted_claim
        retried,2,1,2,0.2
        timed_out,1,0,1,
        barren,1,0,0,
