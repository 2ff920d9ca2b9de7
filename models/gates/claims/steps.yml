models:
  - name: claim_objections
    description: >
      One row per proposed claim, with the first reason why it cannot count at all: a fault of its
      quote, or of its publisher.

  - name: claim_pairs
    description: >
      One row per ordered pair of claims on one subject that have no objection, a claim with itself
      included, and whether the other agrees or contradicts.

  - name: claim_conflicts
    description: >
      One row per claim that has no objection, with the conflict that stops it, if any.

  - name: claim_support
    description: >
      One row per claim that enough trusted families support, with the firmest way of `claim_rules`
      that it meets.

  - name: claim_shortfalls
    description: >
      One row per proposed claim, with the first thing that it lacks before anchors are looked for.

  - name: anchored_claims
    description: >
      One row per performance or suitability claim that accepted facts would plausibly cause, with
      those facts.
