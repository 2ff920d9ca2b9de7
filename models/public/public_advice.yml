models:
  - name: public_advice
    description: >
      One row per set of answers to the adviser: `who`, `level`, `style`, `strength` and `budget`
      (null for no limit).
    columns:
      - name: picks
        description: >
          Its rackets, best first, each with the attributes that speak for it (`reasons`), against it
          (`drawbacks`), and that matter but are not known (`unknowns`). `stated` has the values
          that it was judged by.
