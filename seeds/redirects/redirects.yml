seeds:
  - name: address_words
    description: One row per word of an old address that says what the page is, and not which racket.
    columns:
      - {name: word, description: In lower case and without accents.}
