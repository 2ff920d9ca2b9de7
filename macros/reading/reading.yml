macros:
  - name: lowest
    arguments:
      - {name: value, type: string, description: "SQL for a figure or a range, as text."}
  - name: highest
    arguments:
      - {name: value, type: string, description: "SQL for a figure or a range, as text."}
  - name: grams
    arguments:
      - {name: lightest, type: string, description: "SQL for the least weight in grams."}
      - {name: heaviest, type: string, description: "SQL for the greatest."}
  - name: is_plausible
    arguments:
      - {name: value, type: string, description: "SQL for a figure or a range, as text."}
      - {name: bounds, type: string, description: "The alias of a row with least_figure and most_figure."}
  - name: mention_fault
    arguments:
      - {name: mention, type: string, description: "SQL for one of the reader's mentions."}
  - name: mention_subject
    arguments:
      - {name: mention, type: string, description: "SQL for one of the reader's mentions."}
      - {name: page, type: string, description: "The alias of a row of `observed_pages`."}
  - name: names_in
    arguments:
      - {name: readings, type: string, description: "A CTE of (reading_id, names)."}
  - name: read_names
    arguments:
      - {name: names, type: string, description: "A CTE of (title, brand_hint)."}
  - name: name_fits
    arguments:
      - {name: name, type: string, description: "The alias of a row that `read_names` gives."}
      - {name: year, type: string, description: "SQL for the year that the text means."}
      - {name: racket, type: string, description: "The alias of a row of `racket_names`."}
  - name: page_address
    arguments:
      - {name: url, type: string, description: "SQL for a URL."}
  - name: shop_link
    arguments:
      - {name: url, type: string, description: "SQL for a URL."}
  - name: reading_id
    arguments:
      - {name: observations, type: string, description: "The alias of a row with text_hash, language and title."}
