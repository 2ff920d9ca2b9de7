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
      - name: outlines
        description: One row per text, with its headings and the codes of its structured data.
      - name: frozen_listings
        description: One row per listing whose words a run froze in its owned source.
      - name: released_pages
        description: One row per page and racket that a release of format 1 quoted it for.
      - name: sources
        description: One row per quote that was proposed from an observation.
      - name: claims
        description: One row per claim that was proposed.

  - name: operator
    tables:
      - name: publishers
        description: One row each time the operator registers a publisher.
      - name: page_subjects
        description: One row each time the operator says that a page is, or is not, about a racket.
      - name: reader_words
        description: One row per word that the operator taught the reader.
      - name: racket_facts
        description: One row each time the operator states a specification, a year or a photo.
