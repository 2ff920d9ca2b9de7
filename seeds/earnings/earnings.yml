seeds:
  - name: status_words
    description: One row per word that a network uses for a transaction's status.
    columns:
      - name: word
        description: In lower case, with no accents.
      - name: meaning
        description: >
          pending, approved, declined, or refunded. A refunded sale is declined, and a refunded
          negative amount is a deduction that stands.

  - name: reference_rules
    description: One row, on click references that a network has cut short.
    config:
      column_types:
        shortest_cut: integer
        usual_cuts: varchar
    columns:
      - name: shortest_cut
        description: Fewer characters than this are not taken for the start of a longer slug.
      - name: usual_cuts
        description: >
          The lengths at which networks cut. A reference of such a length may be the start of a
          longer slug even when it is a whole slug too.
