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
    columns:
      - name: claim_id
        description: The fact's first claim. A sentence may cite any of `claim_ids`.
      - name: section
        description: suitability, not_for, strengths, weaknesses, scores, maker or construction.
      - name: is_witnessed
        description: Whether it is an independent publisher's finding, advice, score or measurement.
      - name: band
        description: The most cautious band among the fact's claims.
      - name: statement
        description: The fact in plain English. Copied as it is, it passes the rules.
      - name: premise
        description: The statement, and who stands behind it, for the evaluator.
      - name: publishers
        description: One name for each family that stands behind it.
      - name: needs
        description: Meanings that a sentence must hold to state it. See the seed `claim_wording`.
      - name: allows
        description: Further meanings that such a sentence may hold.
      - name: voices
        description: The meanings of the speakers to whom it may be attributed.

  - name: claims_to_evaluate
    description: >
      One row per claim from a page that a release could show, accepted or one side of a
      disagreement, as the evaluator is given it. Claims that repeat one another have one row.
    columns:
      - name: claim
        description: What the quote is taken to say, in plain English.
      - name: quote
        description: The page's own words, with `context`, `language` and `publisher`. Untrusted.

  - name: draft_sentences
    description: One row per sentence ever written, with its place. Nothing is judged here.

  - name: sentence_checks
    description: One row per sentence, with the first rule that it breaks. docs/prose.md has them.

  - name: sentences
    description: One row per sentence ever written, with the prose gate's verdict.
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
