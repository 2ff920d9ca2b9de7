unit_tests:
  - name: each_rung_leads_to_the_founders_racket
    model: resolutions
    given:
      - input: ref('ladder_listings')
        format: csv
        rows: |
          listing_id,kind,is_trusted,first_run_id,verdict,same_as_listing_id,is_named_by_operator
          founder,racket,true,2,,,true
          earlier,racket,false,1,,,false
          barcode,racket,false,3,,,false
          part number,racket,false,3,,,false
          placed,racket,false,3,same,founder,false
          own,racket,true,3,new,,false
          kept apart,racket,false,3,,,false
          waiting,racket,false,3,,,false
          bag,bag,false,3,,,false
      - input: ref('coded_listings')
        format: csv
        rows: |
          listing_id,group_id,code_rung,code_listing_id
          founder,founder,,
          barcode,barcode,barcode,founder
          part number,part number,part_number,founder
      - input: ref('name_verdicts')
        format: csv
        rows: |
          listing_id,holder_id,creates,refusal
          founder,,true,
          earlier,founder,false,
          barcode,,false,may_not_create
          part number,,false,may_not_create
          kept apart,founder,false,
          waiting,,false,may_not_create
      - input: ref('stg_decisions')
        format: csv
        rows: |
          decision_id,verdict,listing_id,other_listing_id
          1,different,placed,kept apart
      - input: ref('name_matches')
        rows: []
      - input: ref('code_links')
        rows: []
    expect:
      format: csv
      rows: |
        listing_id,racket_id,rung,refusal
        founder,rfounder,created,
        earlier,rfounder,name,
        barcode,rfounder,barcode,
        part number,rfounder,part_number,
        placed,rfounder,operator,
        own,rown,operator,
        kept apart,,,not_the_same
        waiting,,,may_not_create
        bag,,,not_a_racket
