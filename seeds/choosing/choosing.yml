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
      - {name: most_similar, description: A racket has at most this many similar ones.}
      - {name: min_shared, description: Similar rackets share this many attributes that earn points.}
      - {name: alike_grams, description: Weights whose middles are this close are alike.}
      - {name: min_price_percent, description: A similar racket costs at least this share of the price.}
      - {name: max_price_percent, description: A similar racket costs at most this share of the price.}
      - {name: max_years_older, description: An older model is offered only where there is no other.}
      - {name: clear_saving_percent, description: A racket that saves this much leads one that saves less.}
      - name: price_neighbours
        description: Of each kind of racket, this many on either side of the price are compared.
      - {name: min_reasons, description: This many stated facts must speak for an advised racket.}
      - name: min_question_points
        description: An advised racket earns this much for the level, and for the style, asked for.
      - name: shipping_room_percent
        description: Shipping that is not stated is allowed this share of the smallest budget.

  - name: likeness_points
    description: One row per attribute that similar rackets are compared by. An unknown one scores 0.
    columns:
      - {name: if_different, description: Empty where a difference rules the pair out.}

  - name: currency_budgets
    description: One row per currency, with the budgets that the adviser offers, spaced apart.

  - name: advice_rules
    description: One row per stated fact that counts for or against a racket, given one answer.
    columns:
      - {name: question, description: "`who`, `level`, `style` or `strength`; `any` always applies."}
      - {name: only_for, description: "`children` or `adults`, if the rule is only for their rackets."}
      - name: attribute
        description: A specification, `audience`, or `age` (years since the model's year).
      - {name: lowest, description: "With `highest`, a range of grams or of years. Either may be empty."}
      - {name: points, description: Empty where the fact rules the racket out.}
