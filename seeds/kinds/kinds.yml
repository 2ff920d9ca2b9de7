seeds:
  - name: kind_words
    description: One row per word or phrase that says what kind of product a title or category names.
