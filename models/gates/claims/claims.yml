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
    config: {tags: [read_by_python]}
    data_tests: [grain: {arguments: {key: [observation_id, claim_type, attribute, value]}}]

  - name: claim_citations
    description: >
      One row per proposed claim, in the vocabulary's spelling, with the source that it cites.
    data_tests: [grain: {arguments: {key: [claim_id]}}]

  - name: claim_mentions
    description: >
      One row per claim whose quote mentions its attribute, with what the page says of it.
    data_tests: [grain: {arguments: {key: [claim_id]}}]

  - name: claim_feed_facts
    description: >
      One row per claim that quotes a feed's frozen fact, with whether the feed still states it.
    data_tests: [grain: {arguments: {key: [claim_id]}}]

  - name: claim_bindings
    description: One row per proposed claim, judged alone against its quote.
    data_tests: [grain: {arguments: {key: [claim_id]}}]
    columns:
      - name: fault
        description: The first rule that it breaks; null when the quote says what it claims.

  - name: claims
    description: >
      One row per proposed claim, judged beside all the others on its racket, from every run.
      Accepted rows with one racket, type, attribute and value are one fact and its sources.
    config: {access: public, contract: {enforced: true}, tags: [read_by_python]}
    data_tests: [grain: {arguments: {key: [claim_id]}, config: {severity: error}}]
    columns:
      - {name: claim_id, data_type: integer, description: Its id in `research.claims`.}
      - {name: run_id, data_type: integer, description: The run or submission that proposed it.}
      - {name: racket_id, data_type: varchar, description: '{{ doc("racket_id") }}'}
      - name: source_id
        data_type: integer
        description: Its quote, in `gates.sources`; null if it came with none.
      - {name: claim_type, data_type: varchar, description: '{{ doc("claim_type") }}'}
      - {name: attribute, data_type: varchar, description: '{{ doc("claim_attribute") }}'}
      - {name: value, data_type: varchar, description: '{{ doc("claim_value") }}'}
      - name: verdict
        data_type: varchar
        description: >-
          `rejected`: the page does not say it, by a rule or by the evaluator's reading. `waiting`:
          nobody knows yet whose page it is. `accepted`, `insufficient` and `conflicted` weigh what
          it does say.
      - name: rule
        data_type: varchar
        description: The rule that decided; `reason` is its sentence.
      - name: reason
        data_type: varchar
        description: Why, in a sentence, with what would change it.
      - name: band
        data_type: varchar
        description: >-
          How well it is supported: `high`, `medium`, `low`, `declared` or `owned`. Null unless
          accepted.
      - name: is_lapsed
        data_type: boolean
        description: Whether it has expired, been withdrawn, or lost its racket's identity.
      - name: is_hedged
        data_type: boolean
        description: Whether the page's sentence says may, seems or the like.
      - name: family_count
        data_type: ubigint
        description: How many families of publishers support an accepted claim.
      - name: anchor_claim_ids
        data_type: integer[]
        description: The accepted claims that make a trait or a piece of advice plausible.
      - name: expires_at
        data_type: timestamp
        description: When a quoted price or stock stops counting, at the latest.
      - name: lane
        data_type: varchar
        description: >-
          Where the quote is from: a page on the `web`, a shop's `feed`, or the catalogue (`owned`).
      - {name: url, data_type: varchar, description: The address of the quoted page.}
      - {name: title, data_type: varchar, description: The title of the quoted page.}
      - name: publisher
        data_type: varchar
        description: Who published the page, by the registry or the feed's name.
      - name: family
        data_type: varchar
        description: Publishers of one family count as one voice. Null if it is not registered.
      - name: role
        data_type: varchar
        description: >-
          What the publisher counts as for this racket, such as `maker`, `tester`, `reviewer` or
          `shop`.
      - {name: quote, data_type: varchar, description: The words of the page that it rests on.}
      - {name: context, data_type: varchar, description: The page's text around the quote.}
      - {name: language, data_type: varchar, description: The page's language.}
      - name: page_date
        data_type: date
        description: The date that the page gives itself, if any.
      - {name: seen_at, data_type: timestamp, description: "When the page was looked at, in UTC."}

  - name: coverage
    description: One row per racket that has had a run or a submission.
    config: {access: public, contract: {enforced: true}, tags: [read_by_python]}
    data_tests: [grain: {arguments: {key: [racket_id]}, config: {severity: error}}]
    columns:
      - {name: racket_id, data_type: varchar, description: '{{ doc("racket_id") }}'}
      - name: has_official_evidence
        data_type: boolean
        description: Whether a claim from the brand's own site is accepted.
      - name: has_independent_evidence
        data_type: boolean
        description: Whether a tester's claim about performance is accepted.
      - name: has_testers_word
        data_type: boolean
        description: Whether a tester's finding, measurement, score or advice is accepted.
      - name: gaps
        data_type: varchar[]
        description: official_evidence_absent, independent_performance_evidence_absent, or both.
      - name: accepted_claims
        data_type: bigint
        description: How many of its claims are accepted.
      - name: conflicted_claims
        data_type: bigint
        description: How many of its claims are contradicted by another source.
      - name: disputed_attributes
        data_type: varchar[]
        description: The attributes of its conflicted claims.
      - {name: open_questions, data_type: bigint, description: How many claims came with no source.}
      - name: last_run_at
        data_type: timestamp
        description: When its latest run or submission began, in UTC.

  - name: page_questions
    description: >
      One row per page that cannot be tied to one racket and on which claims wait, with the rackets
      that it could be about.
    config: {tags: [read_by_python]}
    data_tests: [grain: {arguments: {key: [url]}}]
