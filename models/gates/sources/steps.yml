models:
  - name: source_pages
    description: >
      One row per observed page, with the hash of the latest text at its address.

  - name: placed_quotes
    description: >
      One row per proposed source whose page has a text: where its quote stands, if anywhere, and
      the sentences round it.

  - name: copied_pages
    description: >
      One row per observed page that repeats passages of another family's, with their spans.
