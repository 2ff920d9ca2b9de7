sources:
  - name: research
    tables:
      - name: claim_refusals
        description: One row each time the evaluator finds that a quote does not say its claim.

models:
  - name: page_statements
    description: >
      One row per claim that the reader would propose from a stored page: all that the page plainly
      says of its run's racket, and that its publisher's role could support, unless it is
      claimed already.

  - name: claim_bindings
    description: One row per proposed claim, judged alone against its quote.
    columns:
      - name: fault
        description: The first rule that it breaks; null when the quote says what it claims.

  - name: claims
    description: >
      One row per proposed claim, judged beside all the others on its racket, from every run.
      Accepted rows with one racket, type, attribute and value are one fact and its sources.
    columns:
      - name: racket_id
        description: The racket's id today.
      - name: claim_type
        description: With `attribute` and `value`, as `claim_vocabulary` has them.
      - name: verdict
        description: >
          `rejected`: the page does not say it, by a rule or by the evaluator's reading.
          `waiting`: nobody knows yet whose page it is.
          `accepted`, `insufficient` and `conflicted` weigh what it does say.
      - name: rule
        description: The rule that decided; `reason` is its sentence.
      - name: band
        description: high, medium, low, declared or owned. Null unless accepted.
      - name: is_lapsed
        description: Whether it has expired, been withdrawn, or lost its racket's identity.
      - name: is_hedged
        description: Whether the page's sentence says may, seems or the like.
      - name: family_count
        description: How many families support an accepted claim.
      - name: anchor_claim_ids
        description: The accepted claims that make a trait or a piece of advice plausible.
      - name: expires_at
        description: When a quoted price or stock stops counting, at the latest.

  - name: coverage
    description: One row per racket that has had a run or a submission.
    columns:
      - name: has_official_evidence
        description: Whether a claim from the brand's own site is accepted.
      - name: has_independent_evidence
        description: Whether a tester's claim about performance is accepted.
      - name: has_testers_word
        description: Whether a tester's finding, measurement, score or advice is accepted.
      - name: gaps
        description: official_evidence_absent, independent_performance_evidence_absent, or both.
      - name: disputed_attributes
        description: The attributes of its conflicted claims.
      - name: open_questions
        description: How many claims came with no source.

  - name: page_questions
    description: >
      One row per page that cannot be tied to one racket and on which claims wait, with the rackets
      that it could be about.
