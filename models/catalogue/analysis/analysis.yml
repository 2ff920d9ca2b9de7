models:
  - name: comparable_rackets
    description: One row per racket that an analysis may compare. Most columns are those of `racket_profiles`.
    columns:
      - name: stated
        description: Its undisputed specifications by attribute, each with who states it. Null if it has none.

  - name: racket_standings
    description: >
      One row per racket and kind of sentence about where it stands in its field: the rackets on sale
      of its age group that state the same attributes.
    columns:
      - {name: kind, description: "`design` (shape and balance), `weight` or `price`."}
      - name: verdict
        description: >
          `commonest`, `common` or `rare`; `light`, `usual` or `heavy`; `cheap`, `middling` or `dear`.
      - {name: attributes, description: What is compared. Empty for a price.}
      - {name: stated_values, description: The racket's value of each.}
      - {name: shops, description: "For each, the shops that state it. None means the operator."}
      - {name: field_year, description: "The field's model year, or null for all years."}
      - {name: field_size, description: "It counts the racket itself, if that is on sale."}
      - {name: below_count, description: "Those that are cheaper, or lighter over their whole range."}
      - {name: alike_count, description: "Those of the same design or price, or an overlapping weight."}
      - {name: above_count, description: "Those that are dearer, or heavier over their whole range."}
      - {name: percent, description: "The share that costs more than a cheap racket, or less than any other."}
      - {name: median_price, description: "Of an even number, the lower of the middle two."}
      - {name: median_grams, description: "The same, of the middles of their ranges."}
      - {name: has_operators_word, description: The operator stated some of the field's figures.}

  - name: cheaper_builds
    description: >
      One row per racket on sale and other that may have its build for less: it states the same of what
      `same_build_needs` names, and costs no more.

  - name: racket_contrasts
    description: Up to two rows per racket, each of which holds it against one other.
    columns:
      - {name: kind, description: "`previous` or else `next`, for a generation; and `same_build`."}
      - {name: main_attributes, description: "Where one of these cannot be compared, the sentence says so."}
      - name: cells
        description: >
          For each attribute of the build, both values, their shops, and the outcome: `same`,
          `different`, `close` (of weights) or `unknown`.
      - {name: saving, description: "What the other costs less. Negative if more, and null unless both are on sale."}
      - {name: counts_shipping, description: "Both state their shipping and it differs, so the saving counts it."}
