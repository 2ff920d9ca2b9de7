models:
  - name: public_search_terms
    description: One row per racket, with what finds it beside its name.
    columns:
      - name: other_words
        description: Words of its aliases and its shops' titles that its name does not give.
      - {name: players, description: "Each player's `name`, and the `slug` that `?player=` takes."}
      - {name: codes, description: "Its listings' barcodes, as 14 digits, and part numbers."}

  - name: public_search_words
    description: >
      One row per phrase and meaning that search knows: from `vocabulary`, the reader's words and
      `buyers_words`. Words taught at the desk are among them.
    columns:
      - {name: role, description: "As in its source. A `whole` is a filter with no label beside it."}
      - {name: brand, description: "The brand that it holds for, or null for all."}
      - {name: attribute, description: "The finder's parameter, for a word of a filter."}
      - {name: means, description: "The filter's value, or the word of a name that it stands for."}

  - name: public_finder_values
    description: One row per value of a specification that the finder filters by.
    columns:
      - name: accepted_values
        description: The stated values that pass this filter. They are itself, broader and narrower.
