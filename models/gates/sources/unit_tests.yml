unit_tests:
  - name: the_operators_latest_row_lies_over_the_seed_until_undone
    model: publishers
    given:
      - input: ref('publisher_registry')
        rows: [{host: a.example, path_prefix: /es, role: shop}, {host: b.example, role: shop}]
      - input: source('operator', 'publishers')
        format: csv
        rows: |
          publisher_id,answer_id,host,path_prefix,role
          1,1,a.example,/es,reviewer
          2,1,a.example,/es,tester
          3,2,a.example,/es,maker
      - &answers
        input: source('operator', 'answer_undos')
        rows: [{undo_id: 1, answer_id: 2, is_undone: true}]
    expect:
      format: csv
      rows: |
        host,role,origin
        a.example,tester,operator
        b.example,shop,seed

  - name: a_run_lapses_with_its_identity_and_survives_a_merge
    model: evidence_runs
    given:
      - input: source('research', 'runs')
        format: csv
        rows: |
          run_id,racket_id,identity_fingerprint,answer_id
          1,nova,same,1
          2,merged,same,
          3,nova,earlier,
          4,gone,same,
          5,doubted,same,
          6,nova,same,2
      - input: ref('rackets')
        format: csv
        rows: |
          racket_id,identity_fingerprint,is_ambiguous
          nova,same,false
          doubted,same,true
      - {input: "ref('racket_redirects')", rows: [{old_racket_id: merged, racket_id: nova}]}
      - *answers
    expect:
      format: csv
      rows: |
        run_id,racket_id,lapse
        1,nova,
        2,nova,
        3,nova,identity_changed
        4,gone,identity_changed
        5,doubted,identity_changed
        6,nova,withdrawn

  - name: the_registry_alone_gives_a_page_its_role_and_family
    model: observed_pages
    given:
      - {input: "ref('evidence_runs')", rows: [{run_id: 1, brand: Alba}]}
      - input: ref('publishers')
        format: csv
        rows: |
          host,path_prefix,family,role,brands
          alba.example,/es,alba,maker,[Alba]
          rival.example,/es,rival,maker,[Rival]
          own-lab.example,/es,alba,tester,[]
          lab.example,/es,lab,tester,[]
          lab.example,/es/ads,lab,other,[]
      - {input: "source('research', 'frozen_listings')", rows: []}
      - {input: "source('research', 'released_pages')", rows: []}
      - {input: "source('operator', 'page_subjects')", rows: []}
      - {input: "ref('racket_redirects')", rows: []}
      - {input: "ref('page_rackets')", rows: []}
      - {input: "ref('page_readings')", rows: []}
      - {input: "ref('stg_feeds')", rows: []}
      - {input: "ref('shared_voices')", rows: []}
      - *answers
      - input: source('research', 'observations')
        format: csv
        rows: |
          observation_id,run_id,kind,url,final_url,canonical_url
          1,1,page,https://www.shop.alba.example/es/a,,
          2,1,page,https://notalba.example/es/a,,
          3,1,page,https://rival.example/es/a,,
          4,1,page,https://own-lab.example/es/a,,
          5,1,page,https://lab.example/es/a,https://www.lab.example/es/b,
          6,1,page,https://lab.example/es/ads/a,,
          7,1,page,https://lab.example/estore,,
          8,1,page,https://lab.example/es/%2e%2e/a,,
          9,1,page,https://forum.lab.example/es/a,,
          10,1,page,https://lab.example/es/c,https://alba.example/es/c,
          11,1,page,https://lab.example/es/d,,https://alba.example/es/d
          12,1,search,https://lab.example/es/e,,
    expect:
      format: csv
      rows: |
        observation_id,family,registry_role,is_redirected,credits_another_publisher
        1,alba,maker,false,false
        2,,other,false,false
        3,rival,other,false,false
        4,alba,shop,false,false
        5,lab,tester,false,false
        6,lab,other,false,false
        7,,other,false,false
        8,lab,other,false,false
        9,lab,other,false,false
        10,alba,maker,true,false
        11,lab,tester,false,true

  - name: the_feeds_and_sites_of_one_group_are_one_family
    model: observed_pages
    given:
      - {input: "ref('evidence_runs')", rows: [{run_id: 1, brand: Alba}]}
      - input: ref('publishers')
        format: csv
        rows: |
          host,path_prefix,family,role,brands
          one.example,/es,one,shop,[]
          two.example,/es,two,shop,[]
          rival.example,/es,rival,shop,[]
      - input: source('research', 'frozen_listings')
        rows: [{observation_id: 1, retailer: two}, {observation_id: 2, retailer: by_network}]
      - {input: "source('research', 'released_pages')", rows: []}
      - {input: "source('operator', 'page_subjects')", rows: []}
      - {input: "ref('racket_redirects')", rows: []}
      - {input: "ref('page_rackets')", rows: []}
      - {input: "ref('page_readings')", rows: []}
      - input: ref('stg_feeds')
        rows: [{retailer: two, shop_id: chain}, {retailer: by_network, shop_id: chain}]
      - input: ref('shared_voices')
        format: csv
        rows: |
          shop_id,families,voice
          chain,"[one, two, three.example]",one
      - *answers
      - input: source('research', 'observations')
        format: csv
        rows: |
          observation_id,run_id,kind,url
          1,1,owned,https://two.example/es/a
          2,1,owned,https://network.example/click
          3,1,page,https://two.example/es/a
          4,1,page,https://three.example/es/a
          5,1,page,https://rival.example/es/a
    expect:
      format: csv
      rows: |
        observation_id,family
        1,one
        2,one
        3,one
        4,
        5,rival
