models:
  - name: public_advice
    description: >
      One row per set of answers to the adviser: `who`, `level`, `style`, `strength` and `budget`
      (null for no limit).
    config: {tags: [read_by_python]}
    data_tests:
      - grain:
          arguments: {key: [who, level, style, strength, budget], nullable: [budget]}
          config: {severity: error}
    columns:
      - {name: who, data_type: varchar, description: The answer to who will play.}
      - {name: level, data_type: varchar, description: The answer about the player's level.}
      - {name: style, data_type: varchar, description: The answer about the style of play.}
      - {name: strength, data_type: varchar, description: The answer about the player's strength.}
      - name: budget
        data_type: bigint
        description: The most that the racket may cost; null for no limit.
      - name: picks
        data_type: >-
          struct(racket_id varchar, reasons varchar[], drawbacks varchar[], unknowns varchar[],
          stated varchar[][])[]
        description: >-
          Its rackets, best first, each with the attributes that speak for it (`reasons`), against
          it (`drawbacks`), and that matter but are not known (`unknowns`). `stated` has the values
          that it was judged by.
