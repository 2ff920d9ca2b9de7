models:
  - name: claim_objections
    description: >
      One row per proposed claim, with the first reason why it cannot count at all: a fault of its
      quote, or of its publisher.
    data_tests: [grain: {arguments: {key: [claim_id]}}]

  - name: claim_pairs
    description: >
      One row per ordered pair of claims on one subject that have no objection, a claim with itself
      included, and whether the other agrees or contradicts.
    data_tests: [grain: {arguments: {key: [claim_id, other_id]}}]

  - name: claim_conflicts
    description: >
      One row per claim that has no objection, with the conflict that stops it, if any.
    data_tests: [grain: {arguments: {key: [claim_id]}}]

  - name: claim_support
    description: >
      One row per claim that enough trusted families support, with the firmest way of `claim_rules`
      that it meets.
    data_tests: [grain: {arguments: {key: [claim_id]}}]

  - name: claim_shortfalls
    description: >
      One row per proposed claim, with the first thing that it lacks before anchors are looked for.
    data_tests: [grain: {arguments: {key: [claim_id]}}]

  - name: anchored_claims
    description: >
      One row per performance or suitability claim that accepted facts would plausibly cause, with
      those facts.
    data_tests: [grain: {arguments: {key: [claim_id]}}]
