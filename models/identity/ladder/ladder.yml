models:
  - name: code_links
    description: >
      One row per racket listing, trusted listing, and barcode or part number that they share,
      with the objection to joining them, if any. In a crowd, only the pairs with a stand-in.
  - name: coded_listings
    description: >
      One row per racket listing, after the barcode and part number rungs. Trusted listings that
      codes join share a `group_id`, a year and their barcodes.
  - name: name_holders
    description: >
      One row per name and year that the catalogue knows, with the listing that stands for it; one
      row per barcode where barcodes tell namesakes apart.
  - name: name_contests
    description: One row per listing whose name and year are shared by products that differ.
  - name: season_witnesses
    description: >
      One row per name, line or generation, year it was sold in, and trust. A null year is a season
      that no title states. It is confirmed once a second shop or model states it.
  - name: year_matches
    description: >
      One row per listing and holder of its name where only one of them states a year.
      `one_season` names what shows that they are of the same season.
  - name: name_matches
    description: >
      One row per listing and holder of the same or a near name, with what rules the match out, or
      leaves it in doubt.
  - name: name_verdicts
    description: >
      One row per racket listing that the operator has not placed. By its name it follows a holder,
      creates a racket, or is refused.
