models:
  - name: public_lists
    description: One row per list that the rackets on sale fill, by `list_topics` and `page_rules`.
    config: {tags: [read_by_python]}
    data_tests: [grain: {arguments: {key: [path]}, config: {severity: error}}]
    columns:
      - {name: path, data_type: varchar, description: '{{ doc("path") }}'}
      - {name: position, data_type: bigint, description: Its place among the lists.}
      - name: kind
        data_type: varchar
        description: Its topic's kind, or `budget`, `crossing` or `player`.
      - {name: topic, data_type: varchar, description: "Its row of `list_topics`, if it has one."}
      - name: attribute
        data_type: varchar
        description: The specification that its topic goes by, if any.
      - name: accepted_values
        data_type: varchar[]
        description: The values of that attribute that its rackets may have.
      - name: budget
        data_type: bigint
        description: Its rackets cost less than this, before shipping.
      - {name: player, data_type: varchar, description: "For a player's list, the player."}
      - {name: finder_query, data_type: varchar, description: The same choice in the finder.}
      - name: racket_ids
        data_type: varchar[]
        description: All its rackets, by most shops and then lowest price.
      - {name: most_cards, data_type: integer, description: How many of them its page shows.}

  - name: public_pairs
    description: One row per two rackets that get an "A or B" page.
    config: {tags: [read_by_python]}
    data_tests: [grain: {arguments: {key: [path]}, config: {severity: error}}]
    columns:
      - {name: path, data_type: varchar, description: '{{ doc("path") }}'}
      - name: position
        data_type: bigint
        description: Published pairs first, then years, then by most shops.
      - {name: first_id, data_type: varchar, description: The racket whose address sorts first.}
      - {name: second_id, data_type: varchar, description: The other racket.}
      - {name: first_path, data_type: varchar, description: The address of the first racket's page.}
      - name: second_path
        data_type: varchar
        description: The address of the second racket's page.
      - name: newer_id
        data_type: varchar
        description: The later of the two, where one succeeds the other.

  - name: public_shops
    description: >
      One row per shop that has a configured feed and has listed a racket. A group of feeds is one.
      Its figures are about rackets on sale, and are null where it has none.
    config: {tags: [read_by_python]}
    data_tests: [grain: {arguments: {key: [path]}, config: {severity: error}}]
    columns:
      - {name: path, data_type: varchar, description: '{{ doc("path") }}'}
      - name: name
        data_type: varchar
        description: The shop's name. A group takes that of one of its feeds.
      - {name: seen_at, data_type: timestamp, description: Its last good run.}
      - name: is_unconfirmed
        data_type: boolean
        description: Every one of its feeds is out of date.
      - name: feeds
        data_type: >-
          struct(retailer varchar, "name" varchar, own_path varchar, seen_at timestamp,
          is_unconfirmed boolean, shipping_cost decimal(12, 2), free_shipping_from decimal(12, 2),
          vouchers struct(code varchar, "text" varchar, first_day date, last_day date, min_spend
          decimal(12, 2))[])[]
        description: Its feeds, with their shipping terms and today's vouchers.
      - name: racket_count
        data_type: bigint
        description: Rackets that it has on sale; 0 if none.
      - name: shared_count
        data_type: bigint
        description: Rackets that another shop has on sale too.
      - name: best_count
        data_type: bigint
        description: Those of them with the best price here, alone or tied.
      - name: lowest_price
        data_type: decimal(12, 2)
        description: The price of its cheapest racket, before shipping.
      - name: highest_price
        data_type: decimal(12, 2)
        description: The price of its dearest racket, before shipping.
      - {name: shipping_count, data_type: bigint, description: Rackets whose shipping is known.}
      - name: lowest_shipping
        data_type: decimal(12, 2)
        description: The least shipping that it states for a racket.
      - name: highest_shipping
        data_type: decimal(12, 2)
        description: The most shipping that it states for a racket.
      - {name: racket_ids, data_type: "varchar[]", description: The rackets that it has on sale.}
      - name: cards
        data_type: struct(racket_id varchar, part varchar, price decimal(12, 2))[]
        description: The rackets that its page shows, with this shop's price.

  - name: public_racket_pages
    description: One row per racket, with what its page tells search engines and links to.
    config: {tags: [read_by_python]}
    data_tests: [grain: {arguments: {key: [racket_id]}, config: {severity: error}}]
    columns:
      - {name: racket_id, data_type: varchar, description: '{{ doc("racket_id") }}'}
      - name: changed_on
        data_type: date
        description: The last day on which an offer came, went, or changed price, stock or shipping.
      - name: gtin
        data_type: varchar
        description: Of the barcodes that trusted feeds give it and no other racket, the commonest.
      - name: is_indexed
        data_type: boolean
        description: It has two offers, or an undisputed specification.
      - name: list_paths
        data_type: varchar[]
        description: Its lists, with only the tightest budget and no crossing.
      - {name: pair_paths, data_type: "varchar[]", description: "Its pairs, other years first."}
      - {name: shop_paths, data_type: "varchar[]", description: The shops that have it on sale.}

  - name: public_broader_values
    description: One row per value that refines another. A pair does not call the two different.
    config: {tags: [read_by_python]}
    data_tests: [grain: {arguments: {key: [attribute, value]}, config: {severity: error}}]
    columns:
      - {name: attribute, data_type: varchar, description: '{{ doc("attribute") }}'}
      - {name: value, data_type: varchar, description: "The finer value, as 12K carbon."}
      - {name: broader, data_type: varchar, description: "The value that it refines, as carbon."}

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
