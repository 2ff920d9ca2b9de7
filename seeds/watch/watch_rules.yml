seeds:
  - name: watch_rules
    description: One row per rule that can set an item aside, with its step in a hand check.

  - name: watch_words
    description: >
      One row per list of phrases, parted by `|`. All but the brands are in lower case, without
      accents. Each counts in every language.
    config:
      column_types: {language: varchar}
    columns:
      - name: role
        description: >
          racket_ending ends a compound word for a racket. A venture, such as a cup, follows a
          maker's name and is no model. A warning makes a listed page's new line news. An
          everyday_brand is also an ordinary word or a place. A page_parameter in an address says
          which page it is, and so is no token.

  - name: watch_limits
    description: One row, with the thresholds of the watch that are not settings.
    columns:
      - name: page_tries
        description: Mornings on which a page may fail before it is given up.
      - name: min_known_share
        description: A new sitemap file with this share of known URLs is an old one, renamed.
      - name: min_sentence_words
        description: A listed page's line of this many words says something, and is no mere entry.
      - name: max_site_name_words
        description: A longer ending of a title is not taken for the site's name by its look.
      - name: min_path_years
        description: A year alone in a path dates its page only if it is this many years back.
