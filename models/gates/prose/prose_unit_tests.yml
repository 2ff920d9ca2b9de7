unit_tests:
  - name: honest_sentences_have_no_fault
    model: sentence_checks
    given:
      - &claims
        input: ref('citable_claims')
        format: sql
        rows: |
          select
              *, [claim_id] as claim_ids, 'arco' as racket_id, 'Altavo Arco 03' as racket_name,
              '' as statement, '' as premise,
              '' as claim_type, '' as attribute, '' as value, claim_id in (4, 5, 6) as is_witnessed,
              claim_id = 5 as is_hedged,
              claim_id > 3 as needs_speaker, claim_id = 7 as is_makers_word,
              ['Back Glass Review'] as publishers,
              {'brand': 'Altavo', 'name': 'Arco 03', 'aliases': ['Arco Zeta 03'],
                  'model_year': 2025, 'publishers': publishers} as names
          from (values
              (1, 'construction', ['360.0', '375.0', 'g'], ['weight', 'range'], ['maker']),
              (2, 'construction', ['carbon', 'face'], ['12k'], ['maker']),
              (3, 'construction', ['eva', 'core'], [], ['maker']),
              (4, 'strengths', ['manoeuvrability'], ['trial'],
                  ['review', 'publisher:Back Glass Review']),
              (5, 'suitability', ['beginner'], ['suit'], ['review']),
              (6, 'strengths', ['power'], ['gives'], ['review', 'plural', 'two']),
              (7, 'maker', ['control'], [], ['maker'])
          ) as claims (claim_id, section, needs, allows, voices)
          union all by name
          select 8 as claim_id, [8] as claim_ids, 'another racket' as racket_id
      - input: ref('prose_words')
      - input: ref('analysis_sections')
      - input: ref('draft_sentences')
        format: sql
        rows: |
          select *, 'arco' as racket_id, 1 as position from (values
              (1, 'construction', ['1'], 'It weighs between 360 and 375 grams.'),
              (2, 'construction', ['2', '3'], 'The Arco 03 has a 12K carbon face and an EVA core.'),
              (3, 'on_court', ['4'], 'Back Glass Review found the Altavo Arco agile.'),
              (4, 'suitability', ['5'], 'One review says that it might suit beginners.'),
              (5, 'on_court', ['6'], 'Two reviews call the Arco Zeta 03 powerful.'),
              (6, 'maker', ['7'], 'Altavo presents it as a control racket.'),
              (7, 'construction', ['1', '4'], 'It weighs 360-375 g, and one reviewer found it manoeuvrable.'),
              (8, 'construction', ['1'], 'It weighs 360 to 376 g.')
          ) as sentences (sentence_id, section, claim_ids, text)
    expect:
      format: csv
      rows: |
        sentence_id,rule
        1,
        2,
        3,
        4,
        5,
        6,
        7,
        8,unsupported_number

  - name: form_and_citations_are_checked
    model: sentence_checks
    given:
      - *claims
      - input: ref('prose_words')
      - input: ref('analysis_sections')
      - input: ref('draft_sentences')
        format: sql
        rows: |
          select *, 'arco' as racket_id, 1 as position from (values
              (1, 'construction', [], 'It has an EVA core.'),
              (2, 'construction', ['99'], 'It has an EVA core.'),
              (3, 'construction', ['8'], 'It has an EVA core.'),
              (4, 'construction', ['3'], 'It has an EVA core. It has an EVA core.'),
              (5, 'construction', ['3'], 'It has an *EVA* core.'),
              (6, 'construction', ['3'], 'It has an EVA core'),
              (7, 'construction', ['3', '2'], 'It has an EVA core.'),
              (8, 'construction', ['6'], 'Two reviews call it powerful.')
          ) as sentences (sentence_id, section, claim_ids, text)
    expect:
      format: csv
      rows: |
        sentence_id,rule
        1,malformed
        2,uncitable_claim
        3,uncitable_claim
        4,malformed
        5,malformed
        6,malformed
        7,claim_not_stated
        8,malformed

  - name: additions_are_refused
    model: sentence_checks
    given:
      - *claims
      - input: ref('prose_words')
      - input: ref('analysis_sections')
      - input: ref('draft_sentences')
        format: sql
        rows: |
          select *, 'arco' as racket_id, 1 as position from (values
              (1, 'construction', ['1'], 'It weighs 360 g.'),
              (2, 'on_court', ['6'], 'Three reviews call it powerful.'),
              (3, 'construction', ['1'], 'It weighs 360 to 375 g, give a gram.'),
              (4, 'construction', ['2'], 'It has two carbon faces.'),
              (5, 'construction', ['3'], 'It has an EVA core with Kevlar.'),
              (6, 'construction', ['2', '3'], 'It has a carbon core and an EVA face.'),
              (7, 'construction', ['3'], 'It has an EVA core with zylonite.'),
              (8, 'on_court', ['4'], 'The Padel Review found it agile.'),
              (9, 'maker', ['7'], 'Altavo endorses it and says it is for control.'),
              (10, 'on_court', ['4'], 'Like one reviewer, we found it agile.'),
              (11, 'suitability', ['5'], 'One review tested it and says it may suit beginners.')
          ) as sentences (sentence_id, section, claim_ids, text)
    expect:
      format: csv
      rows: |
        sentence_id,rule
        1,claim_not_stated
        2,unsupported_number
        3,unsupported_number
        4,unsupported_number
        5,unsupported_material
        6,unsupported_material
        7,unsupported_word
        8,unsupported_word
        9,unsupported_endorsement
        10,first_person
        11,first_hand

  - name: wording_may_not_outrun_the_band
    model: sentence_checks
    given:
      - *claims
      - input: ref('prose_words')
      - input: ref('analysis_sections')
      - input: ref('draft_sentences')
        format: sql
        rows: |
          select *, 'arco' as racket_id, 1 as position from (values
              (1, 'suitability', ['5'], 'One review says it suits beginners.'),
              (2, 'on_court', ['4'], 'It is manoeuvrable.'),
              (3, 'on_court', ['4'], 'Reviewers found it agile.'),
              (4, 'maker', ['7'], 'Altavo built it for control.'),
              (5, 'on_court', ['6'], 'Two reviews call it very powerful.'),
              (6, 'on_court', ['6'], 'Two reviews say it is not powerful.'),
              (7, 'on_court', ['4', '6'], 'Two reviews call it powerful, and it is agile.'),
              (8, 'on_court', ['6'], 'Altavo says that it is powerful.'),
              (9, 'maker', ['7'], 'Altavo says it delivers control.')
          ) as sentences (sentence_id, section, claim_ids, text)
    expect:
      format: csv
      rows: |
        sentence_id,rule
        1,dropped_hedge
        2,dropped_attribution
        3,wrong_attribution
        4,dropped_attribution
        5,too_strong
        6,negated
        7,dropped_attribution
        8,wrong_attribution
        9,unsupported_word

  - name: a_fact_stands_under_its_own_heading
    model: sentence_checks
    given:
      - input: ref('citable_claims')
        format: sql
        rows: |
          select
              *, [claim_id] as claim_ids, 'arco' as racket_id, 'Altavo Arco' as racket_name,
              '' as statement, '' as premise, '' as attribute, '' as value, false as is_hedged,
              true as needs_speaker, claim_id = 5 as is_makers_word, claim_id < 5 as is_witnessed,
              ['Lab'] as publishers, [if(claim_id = 5, 'maker', 'publisher:Lab')] as voices,
              ['gives', 'suit'] as allows,
              {'brand': 'Altavo', 'name': 'Arco', 'aliases': []::varchar[], 'model_year': 2025,
                  'publishers': publishers} as names
          from (values
              (1, 'performance', 'strengths', ['power']),
              (2, 'performance', 'weaknesses', ['comfort', 'low']),
              (3, 'suitability', 'suitability', ['advanced']),
              (4, 'suitability', 'not_for', ['beginner', 'not_for']),
              (5, 'positioning', 'maker', ['control'])
          ) as claims (claim_id, claim_type, section, needs)
      - input: ref('prose_words')
      - input: ref('analysis_sections')
      - input: ref('draft_sentences')
        format: sql
        rows: |
          select *, 'arco' as racket_id from (values
              (1, 'glance', 2, ['1', '2'], 'Lab found it powerful but uncomfortable.'),
              (2, 'on_court', 1, ['1', '2'], 'Lab found it powerful but uncomfortable.'),
              (3, 'strengths', 1, ['1', '2'], 'Lab found it powerful but uncomfortable.'),
              (4, 'strengths', 1, ['2'], 'Lab found it uncomfortable.'),
              (5, 'weaknesses', 1, ['2', '4'], 'Lab found it uncomfortable and not for beginners.'),
              (6, 'suitability', 1, ['3', '4'], 'Lab says it suits advanced players, not beginners.'),
              (7, 'glance', 3, ['1'], 'Lab found it powerful.'),
              (8, 'glance', 1, ['5'], 'Altavo says it is for control.'),
              (9, 'verdict', 1, ['1'], 'Lab found it powerful.')
          ) as sentences (sentence_id, section, position, claim_ids, text)
    expect:
      format: csv
      rows: |
        sentence_id,rule
        1,
        2,
        3,malformed
        4,malformed
        5,
        6,malformed
        7,malformed
        8,malformed
        9,malformed

  - name: the_evaluator_can_only_refuse_and_silence_is_no_pass
    model: sentences
    given:
      - input: ref('sentence_checks')
        rows:
          - {sentence_id: 1, rule: too_strong}
          - {sentence_id: 2}
          - {sentence_id: 3}
          - {sentence_id: 4}
      - input: source('research', 'evaluations')
        format: csv
        rows: |
          sentence_id,is_supported
          1,true
          2,false
          2,true
          4,true
    expect:
      format: csv
      rows: |
        sentence_id,verdict,rule
        1,refused,too_strong
        2,refused,evaluator
        3,unevaluated,
        4,passed,

  - name: a_draft_passes_only_whole_and_within_two_repairs
    model: drafts
    given:
      - input: ref('evidence_runs')
        rows: [{run_id: 1}]
      - input: source('research', 'drafts')
        format: sql
        rows: select unnest([1, 2, 3, 4, 5]) as draft_id, 1 as run_id
      - input: source('research', 'blocks')
        format: sql
        rows: select unnest([1, 1, 5, 5, 5]) as draft_id, 9 as repairs_block_id
      - input: ref('sentences')
        format: csv
        rows: |
          draft_id,block_id,sentence_id,is_current,verdict,reason
          1,1,1,false,refused,repaired since
          1,2,2,true,passed,
          2,3,3,true,passed,
          2,4,4,true,refused,too strong
          3,5,5,true,passed,
          3,5,6,true,unevaluated,
          5,6,7,true,passed,
    expect:
      format: csv
      rows: |
        draft_id,verdict
        1,passed
        2,refused
        3,unevaluated
        4,refused
        5,refused

  - name: a_draft_can_be_trimmed_unless_it_invents_twice_or_nothing_witnessed_is_left
    model: drafts
    given:
      - input: ref('evidence_runs')
        rows: [{run_id: 1}]
      - input: source('research', 'drafts')
        format: sql
        rows: select unnest([1, 2, 3]) as draft_id, 1 as run_id
      - input: source('research', 'blocks')
        rows: []
      - input: ref('sentences')
        format: csv
        rows: |
          draft_id,block_id,sentence_id,is_current,verdict,is_witnessed,is_invention
          1,1,1,true,refused,true,true
          1,2,2,true,refused,true,false
          1,2,3,true,unevaluated,true,false
          2,3,4,false,refused,true,true
          2,4,5,true,refused,true,true
          2,4,6,true,unevaluated,true,false
          3,5,7,true,refused,true,false
          3,6,8,true,unevaluated,false,false
    expect:
      format: csv
      rows: |
        draft_id,can_be_trimmed
        1,true
        2,false
        3,false

  - name: each_publishers_score_is_a_fact_unless_it_is_hedged_or_one_of_two
    model: citable_claims
    given:
      - input: ref('claim_wording')
      - input: ref('rackets')
        rows: [{racket_id: r, brand: Altavo, name: Arco, racket_title: Altavo Arco}]
      - input: ref('claims')
        format: csv
        rows: |
          claim_id,racket_id,claim_type,attribute,value,verdict,band,is_hedged,publisher,family,role
          1,r,rating,power,9/10,accepted,low,false,Lab,lab,tester
          2,r,rating,power,9/10,accepted,low,false,Club,club,tester
          3,r,rating,spin,9/10,accepted,low,true,Club,club,tester
          4,r,rating,overall,8/10,accepted,low,false,Lab,lab,tester
          5,r,rating,overall,7/10,accepted,low,false,Lab,lab,tester
          6,r,suitability,not_for_level,beginner,accepted,low,false,Lab,lab,tester
          7,r,declared_specification,shape,round,accepted,high,false,Altavo,altavo,maker
    expect:
      format: csv
      rows: |
        claim_id,section,is_witnessed,statement
        1,scores,true,Lab gave the Altavo Arco a score of 9/10 for power.
        2,scores,true,Club gave the Altavo Arco a score of 9/10 for power.
        6,not_for,true,"One reviewer, Lab, says that the Altavo Arco does not suit beginners."
        7,construction,false,The Altavo Arco has a round shape.

  - name: a_statement_is_as_cautious_as_its_most_cautious_source
    model: citable_claims
    given:
      - input: ref('claim_wording')
      - input: ref('rackets')
        rows: [{racket_id: r, brand: Altavo, name: Arco, racket_title: Altavo Arco}]
      - input: ref('claims')
        format: csv
        rows: |
          claim_id,racket_id,claim_type,attribute,value,verdict,band,is_hedged,publisher,family,role
          1,r,declared_specification,weight,360-375,accepted,high,false,Altavo,altavo,maker
          2,r,performance,power,high,accepted,medium,false,Lab,lab,tester
          3,r,performance,power,high,accepted,medium,false,Lab Junior,lab,tester
          4,r,performance,power,high,accepted,medium,true,Club,club,tester
          5,r,suitability,level,beginner,accepted,medium,false,Club,club,tester
          6,r,suitability,level,beginner,accepted,low,false,Lab,lab,tester
          7,r,positioning,style,control,accepted,declared,false,Altavo,altavo,maker
          8,r,performance,comfort,high,insufficient,,false,Lab,lab,tester
          9,r,price,price,199.95,accepted,owned,false,,,catalogue
    expect:
      format: csv
      rows: |
        claim_id,band,statement
        1,high,The Altavo Arco weighs 360 to 375 g.
        2,medium,"Two reviewers, Club and Lab, tested the Altavo Arco and found that it may be powerful."
        5,low,"One reviewer, Club, says that the Altavo Arco suits beginners."
        7,declared,"The maker, Altavo, says that the Altavo Arco is designed for control."
