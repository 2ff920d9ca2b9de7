models:
  - name: specification_mentions
    description: >
      One row per listing, attribute and stretch of words that may give its value: a feed's column,
      or the words beside an attribute's name in a plain sentence of the description.

  - name: specification_statements
    description: One row per listing and attribute for which the listing gives exactly one value.

  - name: specifications
    description: One row per racket and attribute, as the feeds that may create rackets state it.
    columns:
      - name: value
        description: An allowed value, or grams as `360-375`. Null when shops disagree.
      - name: min_grams
        description: For weight, the least that any shop says.
      - name: max_grams
        description: For weight, the most that any shop says.
      - name: is_disputed
        description: Shops give values that cannot all be true.
      - name: statements
        description: Each value that was given, with the shops that give it.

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
          listing_id,racket_id,retailer_name
          a,one,A
          b,one,B
          c,two,A
          d,two,B
      - input: ref('specification_values')
        rows: [{attribute: face, value: carbon_12k, broader: carbon}]
    expect:
      format: csv
      rows: |
        racket_id,attribute,value,is_disputed
        one,shape,,true
        one,face,carbon_12k,false
        one,weight,360-375,false
        two,weight,,true
