sources:
  - name: research
    tables:
      - name: releases
      - name: withdrawals

models:
  - name: analyses
    description: >
      One row per racket whose research could be activated now: it has a finished run, or
      something to show that was gathered or submitted.
    config: {tags: [read_by_python]}
    data_tests: [grain: {arguments: {key: [racket_id]}}]
    columns:
      - name: draft_id
        description: Its newest accepted draft that still passes. Null means limited evidence.
      - name: claims
        description: Every claim that the document shows, with its band.
      - name: document
        description: JSON. Exactly what a buyer would see.

  - name: disagreements
    description: >
      One row per racket on which qualified sources contradict each other. An account holds every
      side with its quotes, and says what settled it, if anything did.
    data_tests: [grain: {arguments: {key: [racket_id]}}]

  - name: releases
    description: One row per release that was ever activated.
    config: {tags: [read_by_python]}
    data_tests: [grain: {arguments: {key: [release_id]}}]
    columns:
      - name: lapse
        description: Why it may not be shown. Null while all that it rests on still holds.
      - name: withdrawn_at
        description: When it was taken off the site, which is for good.

unit_tests:
  - name: a_disagreement_needs_two_families_that_contradict_each_other
    model: disagreements
    given:
      - input: ref('claims')
        format: csv
        rows: |
          claim_id,racket_id,claim_type,attribute,value,verdict,band,family,role
          1,open,performance,power,high,conflicted,,lab,tester
          2,open,performance,power,low,conflicted,,club,tester
          3,level,suitability,level,beginner,conflicted,,lab,tester
          4,level,suitability,not_for_level,beginner,conflicted,,club,tester
          5,level,suitability,level,advanced,accepted,low,lab,tester
          6,settled,declared_specification,shape,round,accepted,high,maker,maker
          7,settled,declared_specification,shape,diamond,conflicted,,shop,shop
          8,one voice,performance,power,high,conflicted,,lab,tester
          9,one voice,performance,power,low,conflicted,,lab,tester
          10,one side,performance,power,high,conflicted,,lab,tester
          11,one side,performance,power,low,rejected,,club,tester
          12,finer,declared_specification,face,carbon,accepted,high,maker,maker
          13,finer,declared_specification,face,carbon_12k,accepted,high,shop,shop
          14,finer,declared_specification,face,fibreglass,conflicted,,shop,shop
    expect:
      rows:
        - {racket_id: open, open_attributes: "['power']"}
        - {racket_id: level, open_attributes: "['level']"}
        - {racket_id: settled, open_attributes: null}

  - name: a_release_lapses_with_anything_that_it_rests_on
    model: releases
    given:
      - input: source('research', 'releases')
        format: sql
        rows: |
          select *, 'then' as identity_fingerprint,
              [{'claim_id': id, 'band': band} for id in cited] as claims
          from (values
              ('holds', 'steady', [1], 'medium', 1),
              ('better attested', 'steady', [2], 'medium', null),
              ('less attested', 'steady', [3], 'medium', 1),
              ('contradicted', 'steady', [4], 'medium', 1),
              ('demoted', 'steady', [1, 5, 6], 'medium', 1),
              ('still alone', 'steady', [5], 'stated', 1),
              ('still disputed', 'steady', [4], 'disputed', 1),
              ('dispute won', 'steady', [3], 'disputed', 1),
              ('side demoted', 'steady', [4, 6], 'disputed', 1),
              ('prose refused', 'steady', [1], 'medium', 2),
              ('merged', 'gone', [1], 'medium', 1),
              ('changed', 'changed', [1], 'medium', 1),
              ('ambiguous', 'ambiguous', [1], 'medium', 1),
              ('withdrawn', 'steady', [1], 'medium', 1)
          ) as releases (release_id, racket_id, cited, band, draft_id)
      - input: ref('claims')
        format: csv
        rows: |
          claim_id,attribute,publisher,verdict,rule,band,reason
          1,shape,Maker,accepted,maker_says,medium,
          2,shape,Maker,accepted,maker_says,high,
          3,power,Lab,accepted,tested_and_anchored,low,
          4,shape,Shop,conflicted,sources_disagree,,Sources disagree.
          5,core,Shop,insufficient,one_family,,One family says it.
          6,core,Blog,insufficient,role_not_granted,,Not its role.
      - input: ref('drafts')
        rows: [{draft_id: 1, verdict: passed}, {draft_id: 2, verdict: refused, reason: Too strong.}]
      - input: ref('rackets')
        format: csv
        rows: |
          racket_id,identity_fingerprint,is_ambiguous
          steady,then,false
          changed,now,false
          ambiguous,then,true
      - input: source('research', 'withdrawals')
        rows: [{release_id: withdrawn, reason: It once lapsed.}]
    expect:
      format: csv
      rows: |
        release_id,lapse
        holds,
        better attested,
        less attested,The power claim from Lab fell from medium to low.
        contradicted,The shape claim from Shop is no longer accepted. Sources disagree.
        demoted,The core claim from Blog is no longer accepted. Not its role. What it quotes from Shop lapsed too.
        still alone,
        still disputed,
        dispute won,
        side demoted,The core claim from Blog may no longer be quoted. Not its role.
        prose refused,Its prose no longer passes. Too strong.
        merged,"The racket was merged, or has left the catalogue."
        changed,The identity of the racket has changed.
        ambiguous,The racket has become ambiguous.
        withdrawn,It once lapsed.
