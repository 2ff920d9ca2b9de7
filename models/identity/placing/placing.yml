models:
  - name: ladder_links
    description: One row per racket listing, with the listings that a code or a name ties it to.
    data_tests: [grain: {arguments: {key: [listing_id]}}]
  - name: stay_groups
    description: One row per stay of a racket listing, with its tie, its home and its racket's group.
    data_tests: [grain: {arguments: {key: [stay_id]}}]
  - name: group_members
    description: One row per stay that no "not the same" keeps out of its group.
    data_tests: [grain: {arguments: {key: [stay_id]}}]
  - name: racket_homes
    description: >
      One row per racket as it was before any merge, with its own id and the racket that it is part
      of today. One whose own listings were all moved has a second row, which follows them.
    data_tests:
      - grain:
          arguments: {key: [home_id, went_with_listing_id], nullable: [went_with_listing_id]}
  - name: stay_rackets
    description: One row per stay, with the racket that an answer about it means today.
    config: {tags: [read_by_python]}
    data_tests: [grain: {arguments: {key: [stay_id]}}]
  - name: resolutions
    description: One row per listing, with its racket and rung, or its refusal.
    config: {tags: [read_by_python]}
    data_tests: [grain: {arguments: {key: [listing_id]}}]
  - name: racket_ids
    description: One row per id that a racket has or could have had, with its racket today, if any.
    data_tests: [grain: {arguments: {key: [given_id]}}]
  - name: racket_renames
    description: One row per racket that the operator named.
    data_tests: [grain: {arguments: {key: [racket_id]}}]
  - name: standing_facts
    description: One row per racket and attribute that the operator stated, built or not.
    config: {tags: [read_by_python]}
    data_tests: [grain: {arguments: {key: [racket_id, attribute]}}]

unit_tests:
  - name: not_the_same_holds_through_a_third_listing_until_a_later_move_or_merge
    model: group_members
    given:
      - input: ref('stay_groups')
        format: csv
        rows: |
          stay_id,racket_group,home_id,verdict,decision_id,is_guest,starts_racket,merge_decision_id
          founder,g,h,,,false,true,5
          placed,g,h,same,1,true,false,5
          kept apart,g,h,,,false,false,5
          moved back,g,h,same,4,true,false,5
          merged in,g,m,,,false,false,5
          apart since,g,m,,,false,false,5
      - input: ref('different_listings')
        format: csv
        rows: |
          decision_id,listing_id,other_listing_id
          2,placed,kept apart
          3,moved back,founder
          3,merged in,founder
          6,apart since,founder
    expect:
      rows: [{stay_id: founder}, {stay_id: placed}, {stay_id: moved back}, {stay_id: merged in}]
