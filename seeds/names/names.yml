seeds:
  - name: name_rules
    description: One row, with the limits behind a racket's aliases and the words that the desk proposes.
    config:
      column_types: {max_spellings: integer, min_typo_likeness: double, max_phrase_words: integer}
    columns:
      - {name: max_spellings, description: A racket keeps this many of its commonest spellings.}
      - name: min_typo_likeness
        description: The share of its letters that a word has in common with one that it misspells.
      - {name: max_phrase_words, description: The longest phrase that is proposed as one word.}
      - {name: player_cue, description: Unknown words after it are proposed as a player.}
