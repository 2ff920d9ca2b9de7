models:
  - name: code_pairs
    description: >
      One row per racket listing, trusted listing, and barcode or part number that they share,
      with how their titles contradict, if they do. In a crowd, only the pairs with a stand-in.
    data_tests: [grain: {arguments: {key: [listing_id, other_listing_id, rung, code]}}]
  - name: code_omissions
    description: >
      One row per code pair in which one title lacks a word of the other's, and other listings show
      that the two names are two rackets.
    data_tests: [grain: {arguments: {key: [listing_id, other_listing_id, rung, code]}}]
  - name: code_links
    description: >
      One row per code pair, with the objection to joining the two, if any. `is_blocking` means
      that the listing waits for the operator, and `is_ignored` that it goes on without the code.
    config: {tags: [read_by_python]}
    data_tests: [grain: {arguments: {key: [listing_id, other_listing_id, rung, code]}}]
  - name: sound_links
    description: One row per code link that joins, as neither listing waits or ignores the code.
    data_tests: [grain: {arguments: {key: [listing_id, other_listing_id, rung, code]}}]
  - name: fuller_names
    description: >
      One row per listing whose title leaves out a word, with the listing of its code that has it.
    data_tests: [grain: {arguments: {key: [listing_id]}}]
  - name: coded_listings
    description: >
      One row per racket listing, after the barcode and part number rungs. Trusted listings that
      codes join share a `group_id`, a year and their barcodes. A title that `leaves_out_word` has
      the name of the fuller one.
    data_tests: [grain: {arguments: {key: [listing_id]}}]
  - name: odd_barcodes
    description: One row per trusted listing whose name and year other shops give another barcode.
    data_tests: [grain: {arguments: {key: [listing_id]}}]
  - name: filed_variants
    description: >
      One row per listing that its shop files for women or children, whose title does not say so,
      and whose model is also made for them.
    data_tests: [grain: {arguments: {key: [listing_id]}}]
  - name: name_holders
    description: >
      One row per name and year that the catalogue knows, with the listing that stands for it; one
      row per barcode where barcodes tell namesakes apart.
    data_tests: [grain: {arguments: {key: [listing_id]}}]
  - name: name_contests
    description: One row per listing whose name and year are shared by products that differ.
    data_tests: [grain: {arguments: {key: [listing_id]}}]
  - name: season_witnesses
    description: >
      One row per name, line or generation, year it was sold in, and source: all trusted feeds, or
      one other. A null year is a season that no title states. It is confirmed once a second shop
      or model states it.
    data_tests:
      - grain:
          arguments: {key: [brand, mark, model_year, untrusted_source], nullable: [brand, model_year, untrusted_source]}
  - name: season_arrivals
    description: One row per undated listing that may be a new model of the `season` it came in.
    data_tests: [grain: {arguments: {key: [listing_id]}}]
  - name: year_matches
    description: >
      One row per listing and holder of its name where only one of them states a year.
      `one_season` names what shows that they are of the same season.
    config: {tags: [read_by_python]}
    data_tests: [grain: {arguments: {key: [listing_id, holder_id]}}]
  - name: namesakes
    description: >
      One row per listing and holder of the very same name, with what rules the pair out or casts
      doubt on it.
    data_tests: [grain: {arguments: {key: [listing_id, holder_id]}}]

  - name: near_name_holders
    description: >
      One row per name and holder of a name that only adds words to it, or leaves some out.
    data_tests:
      - grain:
          arguments:
            key: [model_key, model_words, brand, line, defining_words, holder_id]
            nullable: [brand, line]

  - name: near_names
    description: >
      One row per listing and holder of such a name, with what rules the pair out or casts doubt on
      it.
    data_tests: [grain: {arguments: {key: [listing_id, holder_id]}}]

  - name: name_matches
    description: >
      One row per listing and holder of the same or a near name, with what rules the match out, or
      leaves it in doubt.
    config: {tags: [read_by_python]}
    data_tests: [grain: {arguments: {key: [listing_id, holder_id]}}]
  - name: name_verdicts
    description: >
      One row per racket listing that the operator has not placed. By its name it follows a holder,
      creates a racket, or is refused. A published founder whose holder is refused does both of the
      first two.
    config: {tags: [read_by_python]}
    data_tests: [grain: {arguments: {key: [listing_id]}}]
