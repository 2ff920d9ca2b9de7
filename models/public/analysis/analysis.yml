models:
  - name: public_standings
    description: The rows of `racket_standings`.

  - name: public_contrasts
    description: The rows of `racket_contrasts`.

  - name: public_meanings
    description: >
      One row per attribute and value that a general sentence explains. A null value stands for any.
      The page looks its own values up here, as research may have changed them since the build.
