sources:
  - name: research
    description: What was fetched and what a model said. Rows are added, never edited.
    tables:
      - name: runs
        description: One row per research run or submission, bound to a racket's identity.
      - name: owned_facts
        description: One row per statement of the catalogue's, frozen when a run started.
      - name: observations
        description: One row per look at a page, search result or owned source, failed ones too.
      - name: texts
        description: One row per distinct text of a page.
      - name: sources
        description: One row per quote that was proposed from an observation.
      - name: claims
        description: One row per claim that was proposed.

  - name: operator
    tables:
      - name: publishers
        description: One row each time the operator registers a publisher.
