seeds:
  - name: audience_words
    description: >
      One row per word that says who a racket is for. The vocabulary's aliases lead to these, so
      "niño" is "junior" and "mujer" is "woman".
    columns:
      - name: means
        description: >
          `children`, `women` or `adults`; or `column`, for a word in the name of a feed's column
          that says who a product is for.

  - name: choosing_rules
    description: One row, with the limits behind audiences, similar rackets and the adviser.
    columns:
      - {name: min_child_grams, description: Anything lighter is a slip or no padel racket.}
      - {name: max_child_grams, description: No adult's racket is this light.}
      - {name: min_adult_grams, description: A category cannot make a racket this heavy a child's.}
      - {name: max_child_age, description: A range of ages that ends by this one is a child's.}
