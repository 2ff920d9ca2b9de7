models:
  - name: similar_rackets
    description: >
      Up to six rows per racket: other models on sale that share at least two known attributes with
      it, and differ in none of shape, balance and weight.
    columns:
      - name: position
        description: The most alike first, and among equals the nearest in price.
      - name: shared_attributes
        description: What the two have in common.
      - name: is_cheaper
        description: Both can be bought, and the similar racket's best price is lower.

