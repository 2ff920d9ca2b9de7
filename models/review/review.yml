models:
  - name: applied_answers
    description: One row per answer that was in force when this build ran.
    config: {tags: [read_by_python]}
    data_tests: [grain: {arguments: {key: [answer_id]}}]

  - name: review_sides
    description: >
      One row per thing that a question can set beside another: a racket, or declined listings
      that one answer would settle.
    config: {tags: [read_by_python]}
    data_tests: [grain: {arguments: {key: [side_id]}}]

  - name: doubted_listings
    description: >
      One row per listing that nothing shows to be a racket, with the question that covers it: its
      category's, or its title's first word's where the category is missing or also holds rackets.
    config: {tags: [read_by_python]}
    data_tests: [grain: {arguments: {key: [listing_id]}}]

  - name: category_questions
    description: One row per category, or first word of titles, that is worth asking about.
    config: {tags: [read_by_python]}
    data_tests: [grain: {arguments: {key: [question_id]}}]
    columns:
      - name: question_id
        description: The same for as long as the category is in doubt, whatever it holds.
      - name: leading_word
        description: Null for a whole category.
      - name: published_count
        description: Its listings whose pages are public, and stay so until the operator answers.

  - name: name_likenesses
    description: One row per side and racket of its brand whose name looks like the side's.
    data_tests: [grain: {arguments: {key: [side_id, racket_id]}}]

  - name: question_candidates
    description: One row per side and racket worth showing beside it; at most four a side.
    config: {tags: [read_by_python]}
    data_tests: [grain: {arguments: {key: [question_id, racket_id]}}]

  - name: questions
    description: >
      One row per open question, as of the last build. The desk also hides those that have been
      answered or skipped since.
    config: {tags: [read_by_python]}
    data_tests: [grain: {arguments: {key: [question_id]}}]
    columns:
      - name: question_id
        description: Changes when the question's listings do. For a duplicate, the racket's id.
      - name: topic
        description: >
          `listing` for declined listings, `duplicate` for a page like an older one, `category` for
          a shop's listings that may not be rackets.
      - name: rank
        description: 1 for the answer that is worth most.
      - name: worth
        description: >
          Roughly, the pairs of live offers that the answer lets a buyer compare, weighted by the
          page's readers.
      - name: refusal
        description: Why the ladder declined; null for a duplicate.
      - name: racket_id
        description: The younger page of a duplicate; else null.
      - name: listing_ids
        description: The listings that the answer settles.
      - name: is_new_best_price
        description: The likely answer would lower a page's best price.
      - name: first_seen_at
        description: When the oldest of its listings was first seen.

unit_tests:
  - name: questions_are_ranked_by_what_an_answer_is_worth
    model: questions
    given:
      - input: ref('review_sides')
        format: csv
        rows: |
          side_id,racket_id,may_create,live_offers,lowest_price
          quiet page,quiet page,true,2,100
          busy page,busy page,true,2,100
          younger page,younger page,true,1,100
          plain,,false,1,120
          cheaper,,false,1,90
          well read,,false,1,120
          three offers,,false,3,120
          no candidate,,true,1,120
          weak guess,,false,1,90
          long shot,,false,1,90
          not ours,,false,1,120
      - input: ref('question_candidates')
        format: csv
        rows: |
          question_id,racket_id,position,likelihood,is_likely
          plain,quiet page,1,0.8,true
          plain,busy page,2,0.7,true
          cheaper,quiet page,1,0.8,true
          well read,busy page,1,0.8,true
          three offers,quiet page,1,0.8,true
          younger page,quiet page,1,0.3,true
          weak guess,quiet page,1,0.3,true
          long shot,quiet page,1,0.05,false
      - input: ref('category_questions')
        format: csv
        rows: |
          question_id,worth
          many shoes,40
      - input: ref('demand')
        format: csv
        rows: |
          racket_id,views
          quiet page,0
          busy page,100
          younger page,
    expect:
      format: csv
      rows: |
        rank,question_id,topic,is_new_best_price
        1,many shoes,category,false
        2,three offers,listing,false
        3,well read,listing,false
        4,cheaper,listing,true
        5,plain,listing,false
        6,younger page,duplicate,false
        7,no candidate,listing,false

  - name: evidence_against_a_like_name_makes_it_unlikely
    model: question_candidates
    given:
      - input: ref('review_sides')
        format: csv
        rows: |
          side_id,racket_id,listing_ids,retailers,barcodes,generations,model_year,near_racket_ids,first_seen_at
          page,page,[founder],[a],[B1],[4],2025,[],2026-01-01
          twin,twin,[twin],[b],[],[],2025,[],2026-02-01
          split off,split off,[split],[b],[],[],2025,[],2026-02-01
          plain,,[plain],[b],[],[],,[page],2026-02-01
          same shop,,[same shop],[a],[],[],,[page],2026-02-01
          other year,,[other year],[b],[],[],2024,[],2026-02-01
          other generation,,[other generation],[b],[],[5],,[],2026-02-01
          other barcode,,[other barcode],[b],[B2],[],,[],2026-02-01
          same barcode,,[same barcode],[b],[B1],[],2024,[page],2026-02-01
      - input: ref('name_likenesses')
        format: csv
        rows: |
          side_id,racket_id,likeness
          page,twin,0.95
          twin,page,0.95
          split off,page,1
          plain,page,1
          other year,page,1
          other generation,page,0.9
          other barcode,page,1
      - input: ref('different_listings')
        format: csv
        rows: |
          listing_id,other_listing_id
          founder,split
    expect:
      format: csv
      rows: |
        question_id,racket_id,is_likely
        twin,page,true
        plain,page,true
        same barcode,page,true
        same shop,page,false
        other year,page,false
        other generation,page,false
        other barcode,page,false
