models:
  - name: racket_facts
    description: One row per racket and attribute, year or photo that the operator states of it.
    data_tests: [grain: {arguments: {key: [racket_id, attribute]}}]

  - name: specification_statements
    description: One row per listing and attribute for which the listing gives exactly one value.
    data_tests: [grain: {arguments: {key: [listing_id, attribute]}}]

  - name: specifications
    description: One row per racket and attribute, as the operator states it, or else the feeds that are trusted to.
    config: {access: public, contract: {enforced: true}, tags: [read_by_python]}
    data_tests: [grain: {arguments: {key: [racket_id, attribute]}, config: {severity: error}}]
    columns:
      - {name: racket_id, data_type: varchar, description: '{{ doc("racket_id") }}'}
      - {name: attribute, data_type: varchar, description: '{{ doc("attribute") }}'}
      - name: value
        data_type: varchar
        description: An allowed value, or grams as `360-375`. Null when shops disagree.
      - name: min_grams
        data_type: integer
        description: For weight, the low end of `value`, in whole grams.
      - name: max_grams
        data_type: integer
        description: For weight, the high end of `value`, in whole grams.
      - name: is_disputed
        data_type: boolean
        description: Shops give values that cannot all be true.
      - name: statements
        data_type: struct("value" varchar, shops varchar[])[]
        description: Each value that was given, with the shops that give it.
      - name: is_operators
        data_type: boolean
        description: The operator stated it, and the shops' statements are left out.

unit_tests:
  - name: shops_disagree_only_when_both_cannot_be_right
    model: specifications
    given:
      - input: ref('specification_statements')
        format: csv
        rows: |
          listing_id,attribute,value,min_grams,max_grams
          a,shape,round,,
          b,shape,diamond,,
          a,face,carbon,,
          b,face,carbon_12k,,
          a,weight,360-375,360,375
          b,weight,365,365,365
          c,weight,340-350,340,350
          d,weight,355-365,355,365
      - input: ref('offers')
        format: csv
        rows: |
          listing_id,racket_id,shop_id,retailer_name
          a,one,a,A
          b,one,b,B
          c,two,a,A
          d,two,b,B
      - input: ref('specification_values')
        rows: [{attribute: face, value: carbon_12k, broader: carbon}]
      - {input: "ref('racket_facts')", rows: []}
    expect:
      format: csv
      rows: |
        racket_id,attribute,value,is_disputed
        one,shape,,true
        one,face,carbon_12k,false
        one,weight,360-375,false
        two,weight,,true
