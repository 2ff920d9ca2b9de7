models:
  - name: release_facts
    description: >
      One row per citable fact, in the shape that a release stores.
    data_tests: [grain: {arguments: {key: [claim_id]}}]

  - name: attested_facts
    description: >
      One row per citable specification that is unhedged, and of medium or high confidence.
    data_tests: [grain: {arguments: {key: [claim_id]}}]

  - name: verified_specifications
    description: >
      One row per racket that has an attested specification, with the one fact that is shown for
      each attribute, and every measurement.
    data_tests: [grain: {arguments: {key: [racket_id]}}]

  - name: stated_specifications
    description: >
      One row per racket for which one family alone gives a specification that is otherwise unknown.
    data_tests: [grain: {arguments: {key: [racket_id]}}]
