models:
  - name: similar_rackets
    description: >
      Up to six rows per racket: other models on sale that share at least two known attributes with
      it, and differ in none of shape, balance and weight.
    columns:
      - name: position
        description: The most alike first, and among equals the nearest in price.
      - name: shared_attributes
        description: What the two have in common.
      - name: is_cheaper
        description: Both can be bought, and the similar racket's best price is lower.

unit_tests:
  - name: likeness_needs_two_known_attributes_and_no_essential_difference
    model: similar_rackets
    given:
      - input: ref('specifications')
        format: csv
        rows: |
          racket_id,attribute,value,min_grams,max_grams,is_disputed
          this,shape,round,,,false
          this,balance,low,,,false
          this,weight,355-365,355,365,false
          this,core,foam,,,false
          this,face,carbon,,,false
          close,shape,round,,,false
          close,balance,low,,,false
          close,weight,370,370,370,false
          further,shape,round,,,false
          further,core,foam,,,false
          heavy,shape,round,,,false
          heavy,balance,low,,,false
          heavy,weight,385,385,385,false
          one_in_common,shape,round,,,false
          one_in_common,balance,,,,true
          only_materials,core,foam,,,false
          only_materials,face,carbon,,,false
          child,shape,round,,,false
          child,balance,low,,,false
          last_year,core,foam,,,false
          last_year,weight,355,355,355,false
      - input: ref('rackets')
        format: sql
        rows: |
          select
              unnest([
                  'this', 'close', 'further', 'heavy', 'one_in_common', 'only_materials', 'child',
                  'last_year'
              ]) as racket_id,
              'Brand' as brand,
              replace(racket_id, 'last_year', 'this') as model_key,
              [replace(racket_id, 'child', 'junior')] as model_words
      - input: ref('best_prices')
        format: csv
        rows: |
          racket_id,price
          this,200
          close,150
          further,200
          heavy,200
          one_in_common,200
          only_materials,200
          child,50
          last_year,
    expect:
      format: csv
      rows: |
        racket_id,similar_racket_id,position,is_cheaper
        this,close,1,true
        this,further,2,false
        close,this,1,false
        further,this,1,false
