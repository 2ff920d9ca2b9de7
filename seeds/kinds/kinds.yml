seeds:
  - name: kind_words
    description: One row per word or phrase that says what kind of product a title or category names.
    config:
      column_types:
        form: varchar
    columns:
      - name: form
        description: >
          For a racket noun, which is one word: where its language puts the main noun of a phrase.
          `first` as in "housse raquette", `last` as in "racket sleeve". `first_plural` and
          `last_plural` name a category, and never one racket.

  - name: kind_cues
    description: One row per small word that changes what a racket noun beside it means.
    columns:
      - name: role
        description: >
          `padel` names the sport. A `link` makes the noun after it describe something else, even
          across an `article`. `and` lists it with other products. An `audience` is a variant of
          a model that a category may state in place of the title.

  - name: racket_traits
    description: >
      One row per specification that shows a racket, as a pattern over lower-case text with no
      accents. It only tells that one is stated; the reader reads its value.
    columns:
      - name: is_padel_only
        description: Shoes and tennis rackets state the others too, so one of these is needed.

  - name: kind_rules
    description: One row, with the thresholds by which a listing's company and price are judged.
    columns:
      - name: min_others
        description: Fewer listings of other products than this say nothing of their company.
      - name: max_other_share
        description: A feed with a larger share of other products is a whole shop.
      - name: min_other_sport_share
        description: With this share of other sports in a category, "racket" must say padel.
      - name: min_racket_share
        description: The share of a category's listings that speaks for the rest.
      - name: trinket_ratio
        description: Under this multiple of the lowest likely price, a noun or category is no sign.
      - name: shoe_ratio
        description: Under this multiple of the lowest likely price, it could be a shoe or a bag.
      - name: min_specifications
        description: How many of `racket_traits` make a sign.
      - name: min_mixed_share
        description: A category with this share of rackets is asked about by its titles' first words.
      - name: min_named
        description: How many rackets' names vouch for an unknown category that shows no other sign.

  - name: kind_reasons
    description: One row per sign of a racket and per doubt, in the words that the operator reads.
