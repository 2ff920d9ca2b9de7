models:
  - name: source_pages
    description: >
      One row per observed page, with the hash of the latest text at its address.
    data_tests: [grain: {arguments: {key: [observation_id]}}]

  - name: placed_quotes
    description: >
      One row per proposed source whose page has a text: where its quote stands, if anywhere, and
      the sentences round it.
    data_tests: [grain: {arguments: {key: [source_id]}}]

  - name: copied_pages
    description: >
      One row per observed page that repeats passages of another family's, with their spans.
    data_tests: [grain: {arguments: {key: [observation_id]}}]
