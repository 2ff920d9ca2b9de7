models:
  - name: publishers
    description: >
      One row per host and path prefix in the registry in force. A host covers its subdomains.
    columns:
      - name: family
        description: Publishers of one family count as one voice.
      - name: role
        description: maker, tester, reviewer, shop or other.
      - name: brands
        description: The brands for which a maker speaks.
      - name: origin
        description: seed, or operator.

  - name: owned_statements
    description: One row per statement that a run starting now would freeze as its owned source.

  - name: evidence_runs
    description: One row per run or submission, under its racket's id of today.
    columns:
      - name: lapse
        description: Why its evidence no longer counts; null while it does.

  - name: observed_pages
    description: One row per look at a page or at the owned source, with its publisher's standing.

  - name: page_sentences
    description: One row per sentence of a page that was quoted. The title comes first.

  - name: sentence_subjects
    description: One row per such sentence, with the racket that it is about.
    columns:
      - name: subject
        description: >
          `this` or `other`, by the last sentence that named a racket, itself included. A sentence
          that names both is about `other`. Null before any is named.

  - name: sources
    description: One row per proposed quote from a page, with the source gate's verdict.
    columns:
      - name: lane
        description: owned, or web.
      - name: context
        description: The page's whole sentences round the quote, one a line.
      - name: is_about_racket
        description: Whether all of those sentences are about this racket.
      - name: registry_role
        description: The role that the registry grants the final URL, for this racket's brand.
      - name: role
        description: That role, or a lower one if the model gave another.
      - name: repeats_another
        description: Whether the rules find it to be a reprint.
      - name: is_reprint
        description: Whether the rules or the model do.
      - name: verdict
        description: accepted, or rejected. An accepted source may still support nothing.
      - name: rule
        description: The rule that decided; `reason` is its sentence.
