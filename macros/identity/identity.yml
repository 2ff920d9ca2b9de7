macros:
  - name: connected_listings
    arguments:
      - {name: links, type: string, description: "A CTE of (listing_id, other_listing_id)."}
  - name: with_stand_ins
    arguments:
      - {name: rows, type: string, description: "A CTE of listings, with retailer and first_day."}
      - {name: keys, type: "list[string]", description: "The columns whose values a crowd shares."}
      - {name: sort, type: "list[string]", description: "The columns that tell sorts of row apart within a crowd."}
  - name: pairs_sharing
    arguments:
      - {name: rows, type: string, description: "A CTE of listings, with retailer and first_day."}
      - {name: keys, type: "list[string]", description: "The columns whose values a crowd shares."}
      - {name: sort, type: "list[string]", description: "The columns that tell sorts of row apart within a crowd."}
  - name: holder_stand_ins
    arguments:
      - {name: holders, type: string, description: "A CTE with rows of `name_holders`."}
  - name: holders_of_name
    arguments:
      - {name: listings, type: string, description: "A CTE with rows of `coded_listings`."}
      - {name: holders, type: string, description: "A CTE with rows of `name_holders`."}
  - name: listed_together
    arguments:
      - {name: one, type: string, description: "The alias of a listing's row."}
      - {name: other, type: string, description: "The alias of the other listing's row."}
  - name: are_one_page
    arguments:
      - {name: one, type: string, description: "The alias of a listing's row."}
      - {name: other, type: string, description: "The alias of the other listing's row."}
  - name: nested_names
    arguments:
      - {name: names, type: string, description: "A CTE of (family, words)."}
  - name: racket_id
    arguments:
      - {name: listing_id, type: string, description: "SQL for a listing's id."}
  - name: racket_nouns
    arguments:
      - {name: texts, type: string, description: "A CTE of (text_id, tokens)."}
  - name: read_titles
    arguments:
      - {name: titles, type: string, description: "A CTE of (title_id, title, brand_hint)."}
  - name: is_later_season
    arguments:
      - {name: dated, type: string, description: "The alias of the listing that states a year."}
      - {name: undated, type: string, description: "The alias of the listing that may not."}
  - name: generation_mark
    arguments:
      - {name: listing, type: string, description: "The alias of a listing's row."}
  - name: stay_id
    arguments:
      - {name: listing_id, type: string, description: "SQL for a listing's id."}
      - {name: ending_decision_id, type: string, description: "SQL for the decision that ended the stay, or null."}
  - name: title_brands
    arguments:
      - {name: tokens, type: string, description: "A CTE of (title_id, hint, stated_brand, tokens)."}
      - {name: entries, type: string, description: "A CTE of the vocabulary's phrases found in each title."}
  - name: title_tokens
    arguments:
      - {name: text, type: string, description: "SQL for a text."}
  - name: title_phrase
    arguments:
      - {name: text, type: string, description: "SQL for a text."}
  - name: title_words
    arguments:
      - {name: places, type: string, description: "A CTE of (title_id, place)."}
      - {name: entries, type: string, description: "A CTE of the vocabulary's phrases found in each title."}
      - {name: brands, type: string, description: "A CTE that `title_brands` gives."}
  - name: each_adds_a_word
    arguments:
      - {name: one, type: string, description: "SQL for a list."}
      - {name: other, type: string, description: "SQL for the other list."}
  - name: stated_and_disjoint
    arguments:
      - {name: one, type: string, description: "SQL for a list."}
      - {name: other, type: string, description: "SQL for the other list."}
  - name: words_not_in
    arguments:
      - {name: one, type: string, description: "SQL for a list."}
      - {name: other, type: string, description: "SQL for the other list."}
