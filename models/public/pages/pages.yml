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

unit_tests:
  - name: a_published_pair_stays_until_a_racket_is_no_longer_listed
    model: public_pairs
    given:
      - input: ref('page_rules')
        rows: [{min_pair_facts: 1, most_pairs_each: 1, most_similar_pairs: 9, most_year_pairs: 9}]
      - input: source('raw', 'published_addresses')
        rows:
          - {first_path: rackets/old-a/, second_path: rackets/b/}
          - {first_path: rackets/c/, second_path: rackets/d/}
      - input: ref('page_addresses')
        format: csv
        rows: |
          path,kind,state,racket_id
          rackets/old-a/,racket,moved,a
          rackets/a/,racket,page,a
          rackets/b/,racket,page,b
          rackets/c/,racket,page,c
          rackets/d/,racket,page,d
      - input: ref('best_prices')
        format: csv
        rows: |
          racket_id,availability,price
          a,one_shop,100
          b,sold_out,
          c,one_shop,100
          d,ended,
      # A new neighbour, for a racket that has its one pair already.
      - {input: "ref('similar_rackets')", rows: [{racket_id: a, similar_racket_id: c}]}
      - {input: "ref('racket_families')", rows: []}
      - input: ref('rackets')
        format: csv
        rows: |
          racket_id,is_ambiguous
          a,false
          b,false
          c,false
          d,false
      - input: ref('racket_profiles')
        format: sql
        rows: |
          select
              unnest(['a', 'b', 'c', 'd']) as racket_id, 'adults' as age_group,
              map {'shape': 'round'} as known, false as is_for_beginners, false as is_for_experts
    expect:
      rows: [{path: versus/a-vs-b/}]
