models:
  - name: public_lists
    description: One row per list that the rackets on sale fill, by `list_topics` and `page_rules`.
    columns:
      - {name: path, description: The page's English address below the site's root.}
      - {name: position, description: Its place among the lists.}
      - {name: kind, description: "Its topic's kind, or `budget`, `crossing` or `player`."}
      - {name: topic, description: "Its row of `list_topics`, if it has one."}
      - {name: budget, description: "Its rackets cost less than this, before shipping."}
      - {name: finder_query, description: The same choice in the finder.}
      - {name: racket_ids, description: "All its rackets, by most shops and then lowest price."}
      - {name: most_cards, description: How many of them its page shows.}

  - name: public_pairs
    description: One row per two rackets that get an "A or B" page.
    columns:
      - {name: path, description: The page's English address below the site's root.}
      - {name: position, description: "Published pairs first, then years, then by most shops."}
      - {name: first_id, description: The racket whose address sorts first.}
      - {name: newer_id, description: "The later of the two, where one succeeds the other."}

  - name: public_shops
    description: >
      One row per shop that has a configured feed and has listed a racket. A group of feeds is one.
      Its figures are about rackets on sale, and are null where it has none.
    columns:
      - {name: seen_at, description: Its last good run.}
      - {name: is_unconfirmed, description: Every one of its feeds is out of date.}
      - {name: feeds, description: "Its feeds, with their shipping terms and today's vouchers."}
      - {name: shared_count, description: Rackets that another shop has on sale too.}
      - {name: best_count, description: "Those of them with the best price here, alone or tied."}
      - {name: shipping_count, description: Rackets whose shipping is known.}
      - {name: cards, description: "The rackets that its page shows, with this shop's price."}

  - name: public_racket_pages
    description: One row per racket, with what its page tells search engines and links to.
    columns:
      - name: changed_on
        description: The last day on which an offer came, went, or changed price, stock or shipping.
      - name: gtin
        description: Of the barcodes that trusted feeds give it and no other racket, the commonest.
      - {name: is_indexed, description: "It has two offers, or an undisputed specification."}
      - {name: list_paths, description: "Its lists, with only the tightest budget and no crossing."}
      - {name: pair_paths, description: "Its pairs, other years first."}
      - {name: shop_paths, description: The shops that have it on sale.}

  - name: public_broader_values
    description: One row per value that refines another. A pair does not call the two different.
