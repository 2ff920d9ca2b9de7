sources:
  - name: research
    tables:
      - name: drafts
      - name: blocks
      - name: sentences
      - name: evaluations

models:
  - name: citable_claims
    description: >
      One row per accepted fact that prose may cite. It is all that the projector is given, and is
      made from checked fields alone: no page's text and no model's wording is in it.
    columns:
      - name: claim_id
        description: The fact's first claim. A sentence may cite any of `claim_ids`.
      - name: section
        description: construction, on_court, suitability or maker.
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

  - name: draft_sentences
    description: One row per sentence ever written, with its place. Nothing is judged here.

  - name: sentence_checks
    description: One row per sentence, with the first rule that it breaks. docs/release.md has them.

  - name: sentences
    description: One row per sentence ever written, with the prose gate's verdict.
    columns:
      - name: is_current
        description: False once a repair has replaced its block.
      - name: premise
        description: What its claims say, which is all that the evaluator is given to judge it by.
      - name: rule
        description: The first rule that it breaks, or `evaluator`. Null unless it is refused.
      - name: verdict
        description: refused, unevaluated (no rule is broken, and no evaluator spoke) or passed.

  - name: drafts
    description: One row per draft, judged by its current blocks.
    columns:
      - name: verdict
        description: passed if every sentence did, refused if any was, and else unevaluated.
      - name: faulty_block_ids
        description: The current blocks that hold a refused sentence.
      - name: sentences
        description: Its current sentences, which spares a reader a second trip through the gates.
