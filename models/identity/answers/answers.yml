models:
  - name: stay_decisions
    description: >
      One row per decision in force, with the stays that it speaks of. A stay is a listing's time in
      one place: it ends when the operator moves that listing alone.
    data_tests: [grain: {arguments: {key: [decision_id]}}]
  - name: stays
    description: One row per stay, ended or current, with the operator's latest verdict on it.
    data_tests: [grain: {arguments: {key: [stay_id]}}]
  - name: ladder_listings
    description: One row per listing, with the operator's verdict on its current stay.
    config: {tags: [read_by_python]}
    data_tests: [grain: {arguments: {key: [listing_id]}}]
  - name: different_listings
    description: One row per "not the same", with a listing that is on the other racket today.
    data_tests: [grain: {arguments: {key: [decision_id]}}]
