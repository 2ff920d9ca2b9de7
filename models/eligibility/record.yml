sources:
  - name: raw
    tables:
      - name: demand_files
        description: One row per file of page views that was loaded.
      - name: page_views
        description: One row per row of such a file, with its page as the file wrote it.

  - name: operator
    tables:
      - name: priorities
        description: One row each time a racket or a brand is given a research priority.
      - name: cohort_picks
        description: One row each time a racket is picked for the cohort, or taken out of it.
      - name: eligibility_weights
        description: One row each time a weight or the threshold is set.
