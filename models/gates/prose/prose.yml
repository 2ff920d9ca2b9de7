sources:
  - name: research
    tables:
      - name: drafts
      - name: blocks
      - name: sentences
      - name: evaluations
      - name: dropped_sentences
        description: One row per refused sentence that the runner left out of its draft.

models:
  - name: citable_claims
    description: >
      One row per accepted fact that prose may cite. The projector is given the witnessed ones, as
      statements made from checked fields alone. Each publisher's score is a fact of its own.
    config: {access: public, contract: {enforced: true}, tags: [read_by_python]}
    data_tests: [grain: {arguments: {key: [claim_id]}, config: {severity: error}}]
    columns:
      - name: claim_id
        data_type: integer
        description: The fact's first claim. A sentence may cite any of `claim_ids`.
      - name: claim_ids
        data_type: integer[]
        description: The accepted claims that state this fact.
      - {name: racket_id, data_type: varchar, description: '{{ doc("racket_id") }}'}
      - {name: racket_name, data_type: varchar, description: '{{ doc("racket_title") }}'}
      - {name: claim_type, data_type: varchar, description: '{{ doc("claim_type") }}'}
      - {name: attribute, data_type: varchar, description: '{{ doc("claim_attribute") }}'}
      - {name: value, data_type: varchar, description: '{{ doc("claim_value") }}'}
      - name: section
        data_type: varchar
        description: suitability, not_for, strengths, weaknesses, scores, maker or construction.
      - name: band
        data_type: varchar
        description: The most cautious band among the fact's claims.
      - name: statement
        data_type: varchar
        description: The fact in plain English. Copied as it is, it passes the rules.
      - name: premise
        data_type: varchar
        description: The statement, and who stands behind it, for the evaluator.
      - name: publishers
        data_type: varchar[]
        description: One name for each family that stands behind it.
      - name: is_hedged
        data_type: boolean
        description: One of its sources says may, seems or the like, so the statement does too.
      - name: claims
        data_type: struct(claim_id integer, band varchar)[]
        description: Each of its claims, with its band.
      - name: sources
        data_type: >-
          struct(publisher varchar, url varchar, "quote" varchar, "language" varchar, page_date
          date, seen_on date)[]
        description: The quotes that it rests on, each with its page and publisher.
      - name: needs_speaker
        data_type: boolean
        description: A sentence must say whose word it is.
      - name: is_makers_word
        data_type: boolean
        description: It is the maker's positioning or choice of player, and no finding.
      - name: is_witnessed
        data_type: boolean
        description: Whether it is an independent publisher's finding, advice, score or measurement.
      - {name: is_from_maker, data_type: boolean, description: The maker is among its sources.}
      - name: needs
        data_type: varchar[]
        description: Meanings that a sentence must hold to state it. See the seed `claim_wording`.
      - name: allows
        data_type: varchar[]
        description: Further meanings that such a sentence may hold.
      - name: voices
        data_type: varchar[]
        description: The meanings of the speakers to whom it may be attributed.
      - name: names
        data_type: >-
          struct(brand varchar, "name" varchar, aliases varchar[], model_year integer, publishers
          varchar[])
        description: "The names that a sentence may use: the racket's and its publishers'."

  - name: claims_to_evaluate
    description: >
      One row per claim from a page that a release could show, accepted or one side of a
      disagreement, as the evaluator is given it. Claims that repeat one another have one row.
    config: {tags: [read_by_python]}
    data_tests: [grain: {arguments: {key: [claim_id]}}]
    columns:
      - name: claim
        description: What the quote is taken to say, in plain English.
      - name: quote
        description: The page's own words, with `context`, `language` and `publisher`. Untrusted.

  - name: draft_sentences
    description: One row per sentence ever written, with its place. Nothing is judged here.
    data_tests: [grain: {arguments: {key: [sentence_id]}}]

  - name: sentence_checks
    description: One row per sentence, with the first rule that it breaks. docs/prose.md has them.
    data_tests: [grain: {arguments: {key: [sentence_id]}}]

  - name: sentences
    description: One row per sentence ever written, with the prose gate's verdict.
    config: {tags: [read_by_python]}
    data_tests: [grain: {arguments: {key: [sentence_id]}}]
    columns:
      - name: is_current
        description: False once a repair has replaced its block, or the runner has dropped it.
      - name: is_invention
        description: Whether it was written with a figure, a material or an "I" of its own.
      - name: premise
        description: What its claims say, by which the evaluator judges it.
      - name: rule
        description: The first rule that it breaks, or `evaluator`. Null unless it is refused.
      - name: verdict
        description: refused, unevaluated (no rule is broken, and no evaluator spoke) or passed.

  - name: drafts
    description: One row per draft, judged by its current blocks.
    config: {tags: [read_by_python]}
    data_tests: [grain: {arguments: {key: [draft_id]}}]
    columns:
      - name: verdict
        description: passed if every sentence did, refused if any was, and else unevaluated.
      - name: has_witnessed_fact
        description: Whether a current sentence that is not refused cites one.
      - name: can_be_trimmed
        description: Whether it has refused sentences, and would be worth keeping without them.
      - name: faulty_block_ids
        description: The current blocks that hold a refused sentence.
      - name: sentences
        description: Its current sentences, which spares a reader a second trip through the gates.
