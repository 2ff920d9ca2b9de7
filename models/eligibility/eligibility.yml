models:
  - name: weights
    description: One row per number that eligibility uses, with the operator's value over the seed's.
    config: {tags: [read_by_python]}
    data_tests: [grain: {arguments: {key: [name]}}]

  - name: demand
    description: One row per racket, with its page's views in the latest file.
    config: {tags: [read_by_python]}
    data_tests: [grain: {arguments: {key: [racket_id]}}]
    columns:
      - name: views
        description: Null where no file could have seen them, which is not the same as 0.
      - name: dated_at
        description: The file's date. `status` raises an alarm when it grows old.

  - name: market_signals
    description: One row per racket, with its live offers and the days on which it had a price.
    data_tests: [grain: {arguments: {key: [racket_id]}}]

  - name: choices
    description: One row per racket, with the operator's priority and cohort pick.
    data_tests: [grain: {arguments: {key: [racket_id]}}]

  - name: baselines
    description: One row per racket whose present identity has had a finished run, failures apart.
    data_tests: [grain: {arguments: {key: [racket_id]}}]
    columns:
      - name: state
        description: standing, aged, or reopened by a submission or a lead since the run started.

  - name: scores
    description: One row per racket, with its score for research, every part of it, and a decision.
    config: {access: public, contract: {enforced: true}, tags: [read_by_python]}
    data_tests: [grain: {arguments: {key: [racket_id]}, config: {severity: error}}]
    columns:
      - {name: racket_id, data_type: varchar, description: '{{ doc("racket_id") }}'}
      - {name: racket_title, data_type: varchar, description: '{{ doc("racket_title") }}'}
      - {name: brand, data_type: varchar, description: '{{ doc("brand") }}'}
      - name: score
        data_type: decimal(11, 1)
        description: From 0 to 100; the sum of the five `_points` columns.
      - {name: decision, data_type: varchar, description: "`research`, `deferred` or `refused`."}
      - name: rule
        data_type: varchar
        description: The rule that decided; `reason` is its sentence.
      - {name: reason, data_type: varchar, description: "Why, in a sentence for the operator."}
      - {name: rank, data_type: bigint, description: The order of research. The cohort comes first.}
      - name: is_in_cohort
        data_type: boolean
        description: The operator has picked it for research.
      - {name: offers_points, data_type: "decimal(4, 1)", description: Points for `live_offers`.}
      - {name: history_points, data_type: "decimal(4, 1)", description: Points for `covered_days`.}
      - name: demand_points
        data_type: decimal(4, 1)
        description: Points for `views`. Unknown demand earns half.
      - name: priority_points
        data_type: decimal(4, 1)
        description: "Points for `priority`: all for high, none for low, otherwise half."
      - name: baseline_points
        data_type: decimal(4, 1)
        description: Points for having no research that still stands.
      - name: live_offers
        data_type: bigint
        description: >-
          Its live offers. Of a shop with several feeds, only the feed with the most counts.
      - {name: covered_days, data_type: bigint, description: The days on which it had a price.}
      - name: views
        data_type: bigint
        description: Its page's views in the latest file of demand; null if unknown.
      - name: priority
        data_type: varchar
        description: "The operator's priority: `high`, `normal` or `low`."
      - name: has_baseline
        data_type: boolean
        description: It has finished research that has neither aged nor been reopened by news.

unit_tests:
  - name: views_follow_redirects_and_unknown_is_not_zero
    model: demand
    given:
      - input: source('raw', 'demand_files')
        rows: [{file_id: 1, dated_at: "2026-06-01"}, {file_id: 2, dated_at: "2026-05-01"}]
      - input: source('raw', 'page_views')
        format: csv
        rows: |
          file_id,page,views
          1,https://site.example/shop/rackets/Nova/?utm=x,5
          1,/rackets/old-nova,7
          1,/compare/?with=rackets/luna/,100
          2,/rackets/luna/,100
      - input: ref('page_addresses')
        format: csv
        rows: |
          path,kind,racket_id
          rackets/nova/,racket,nova
          rackets/old-nova/,racket,nova
          rackets/luna/,racket,luna
      - input: ref('rackets')
        format: csv
        rows: |
          racket_id,first_seen_at
          nova,2026-01-01
          luna,2026-01-01
          newer,2026-06-02
    expect:
      rows:
        - {racket_id: nova, views: 12}
        - {racket_id: luna, views: 0}
        - {racket_id: newer, views: null}

  - name: a_rackets_own_choice_beats_its_brands_and_follows_a_merge
    model: choices
    given:
      - input: ref('rackets')
        rows: [{racket_id: a, brand: Alba}, {racket_id: b, brand: Alba}, {racket_id: c, brand: Rival}]
      - {input: "ref('racket_redirects')", rows: [{old_racket_id: old, racket_id: a}]}
      - input: ref('stg_answers')
        rows:
          - {answer_id: 1, is_undone: false, recorded_at: "2026-06-01"}
          - {answer_id: 2, is_undone: true, recorded_at: "2026-06-02"}
      - {input: "source('operator', 'answer_undos')", rows: [{undo_id: 1, answer_id: 2, is_undone: true}]}
      - input: source('operator', 'priorities')
        format: csv
        rows: |
          priority_id,answer_id,racket_id,brand,priority
          1,1,old,,high
          2,1,,alba,low
          3,2,c,,high
      - input: source('operator', 'cohort_picks')
        format: csv
        rows: |
          pick_id,answer_id,racket_id,is_picked
          1,1,old,true
          2,1,b,true
          3,1,b,false
          4,2,c,true
    expect:
      format: csv
      rows: |
        racket_id,priority,picked_at
        a,high,2026-06-01
        b,low,
        c,normal,

  - name: each_rule_of_eligibility_decides_one_racket
    model: scores
    given:
      - {input: "ref('weights')", format: sql, rows: select * from seeds.default_weights}
      - input: ref('rackets')
        format: sql
        rows: |
          select *, racket_id as racket_title, '' as brand, racket_id = 'doubted' as is_ambiguous
          from unnest([
              'full', 'doubted', 'picked', 'pick_spent', 'reopened', 'unsold', 'unseen', 'weak',
              'at_threshold'
          ]) as names (racket_id)
      - input: ref('market_signals')
        format: csv
        rows: |
          racket_id,live_offers,covered_days
          full,9,90
          doubted,9,90
          picked,0,0
          pick_spent,9,90
          reopened,9,90
          unsold,0,90
          unseen,9,90
          weak,3,9
          at_threshold,3,10
      - input: ref('choices')
        format: csv
        rows: |
          racket_id,priority,picked_at
          full,high,
          doubted,high,2026-06-01
          picked,low,2026-06-01
          pick_spent,normal,2026-06-01
          reopened,normal,
          unsold,high,
          unseen,high,
          weak,low,
          at_threshold,low,
      - input: ref('demand')
        rows:
          - {racket_id: full, views: 5000}
          - {racket_id: picked, views: 0}
          - {racket_id: unseen, views: 0}
      - input: ref('baselines')
        format: csv
        rows: |
          racket_id,state,finished_at
          picked,standing,2026-05-01
          pick_spent,standing,2026-06-02
          reopened,reopened,2026-05-01
    expect:
      format: csv
      rows: |
        racket_id,score,decision,rule,rank
        picked,0,research,picked,1
        full,100,research,above_threshold,2
        reopened,75,research,above_threshold,3
        at_threshold,55,research,above_threshold,4
        unseen,70,deferred,no_demand,5
        pick_spent,65,deferred,has_baseline,6
        unsold,60,deferred,no_live_offer,7
        weak,54.5,deferred,below_threshold,8
        doubted,85,refused,ambiguous,9

  - name: a_baseline_stands_until_it_ages_or_there_is_news
    model: baselines
    given:
      - {input: "ref('weights')", format: sql, rows: select * from seeds.default_weights}
      - {input: "ref('stg_clock')", rows: [{as_of: "2026-06-01"}]}
      - input: ref('evidence_runs')
        format: csv
        rows: |
          run_id,racket_id,origin,started_at,lapse
          1,accepted,runner,2026-01-01,
          2,limited,runner,2026-01-01,
          3,failed,runner,2026-05-01,
          4,changed,runner,2026-05-01,identity_changed
          5,submitted,runner,2026-05-01,
          6,submitted,submission,2026-05-02,
          7,accepted,submission,2025-12-01,
          8,led,runner,2026-05-01,
          9,answered,runner,2026-05-01,
      - input: source('operator', 'page_subjects')
        format: csv
        rows: |
          answer_id,racket_id,is_about
          1,answered,true
          1,accepted,false
          2,accepted,true
      - input: ref('stg_answers')
        format: csv
        rows: |
          answer_id,recorded_at,is_undone
          1,2026-05-02,false
          2,2026-05-02,true
      - input: ref('watch_leads')
        rows:
          - {racket_id: accepted, found_at: "2025-12-01"}
          - {racket_id: led, found_at: "2026-05-02"}
      - input: ref('outcomes')
        format: csv
        rows: |
          run_id,outcome,finished_at
          1,accepted,2026-01-01
          2,limited_evidence,2026-01-01
          3,failed,2026-05-01
          4,accepted,2026-05-01
          5,accepted,2026-05-01
          8,accepted,2026-05-03
          9,limited_evidence,2026-05-01
    expect:
      format: csv
      rows: |
        racket_id,state
        accepted,standing
        limited,aged
        submitted,reopened
        led,reopened
        answered,reopened
