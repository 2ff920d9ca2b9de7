sources:
  - name: raw
    tables:
      - name: published_pages
        description: One row per address and founder that was ever published.
      - name: published_addresses
        description: One row per address, in any language, and page that was ever published there.

models:
  - name: page_addresses
    description: One row per racket or brand address that the site must answer, old ones too.
    config: {access: public, contract: {enforced: true}, tags: [read_by_python]}
    data_tests: [grain: {arguments: {key: [path]}, config: {severity: error}}]
    columns:
      - name: path
        data_type: varchar
        description: '{{ doc("path") }}'
        # `daily` runs this too: two pages at one address would overwrite each other.
        data_tests: [unique]
      - {name: kind, data_type: varchar, description: "`racket` or `brand`."}
      - name: state
        data_type: varchar
        description: "`page`, `moved`, or `withdrawn` when its racket no longer exists."
      - name: racket_id
        data_type: varchar
        description: >-
          The racket that it leads to today. For a brand, its oldest racket. Null if withdrawn.
      - name: founder_listing_id
        data_type: varchar
        description: The listing that founded that racket, by which a published address follows it.
      - {name: brand_path, data_type: varchar, description: The address of that racket's brand.}
      - name: target_path
        data_type: varchar
        description: Where a moved address leads; otherwise null.

unit_tests:
  - name: a_published_address_keeps_answering_for_the_same_racket
    model: page_addresses
    given:
      - input: ref('rackets')
        format: csv
        rows: |
          racket_id,founder_listing_id,brand,racket_title,first_seen_at
          renamed,l1,Ábaco,Ábaco Drax+ Pro 2026,2026-01-01
          usurper,l2,Ábaco,Ábaco Drax 2026,2025-01-01
          unmerged,l4,Ábaco,Ábaco Twin,2026-02-01
          keeper,l5,Ábaco,Ábaco Twin,2026-01-01
          refounded,l7,Ábaco,Ábaco Again,2026-01-01
          foreign,l8,球,球 拍,2026-01-01
          left behind,l11,Ábaco,Ábaco Rest,2026-01-01
      - input: ref('resolutions')
        format: csv
        rows: |
          listing_id,racket_id,answer_id
          l1,renamed,
          l2,usurper,
          l3,renamed,
          l4,unmerged,
          l5,keeper,
          l7,refounded,
          l8,foreign,
          l10,foreign,1
          l11,left behind,1
      - input: ref('racket_ids')
        format: csv
        rows: |
          given_id,racket_id
          dismissed,
      - input: source('raw', 'published_pages')
        format: csv
        rows: |
          publication_id,path,kind,racket_id,founder_listing_id
          1,rackets/abaco-drax-2026/,racket,renamed,l1
          1,rackets/abaco-merged/,racket,merged,l3
          1,rackets/abaco-twin/,racket,unmerged,l4
          2,rackets/abaco-twin/,racket,keeper,l5
          1,rackets/abaco-voided/,racket,voided,l9
          1,rackets/abaco-again/,racket,voided_too,l6
          1,rackets/abaco-rest/,racket,moved founder,l10
          1,rackets/abaco-bag/,racket,dismissed,l2
          1,brands/old-name/,brand,renamed,l1
    expect:
      format: csv
      rows: |
        path,state,racket_id,target_path
        rackets/abaco-drax-plus-pro-2026/,page,renamed,
        rackets/abaco-drax-2026/,moved,renamed,rackets/abaco-drax-plus-pro-2026/
        rackets/abaco-drax-2026-0ab1b5a4/,page,usurper,
        rackets/abaco-merged/,moved,renamed,rackets/abaco-drax-plus-pro-2026/
        rackets/abaco-twin/,page,unmerged,
        rackets/abaco-twin-6cc61f49/,page,keeper,
        rackets/abaco-voided/,withdrawn,,
        rackets/abaco-again/,page,refounded,
        rackets/abaco-rest/,page,left behind,
        rackets/abaco-bag/,withdrawn,,
        rackets/racket/,page,foreign,
        brands/abaco/,page,usurper,
        brands/other/,page,foreign,
        brands/old-name/,moved,renamed,brands/abaco/

  - name: an_address_keeps_its_year_when_the_ladder_parts_its_undated_founder
    model: page_addresses
    given:
      - input: ref('rackets')
        format: csv
        rows: |
          racket_id,founder_listing_id,brand,racket_title,model_year
          undated,l1,Abaco,Abaco Drax,
          dated,l2,Abaco,Abaco Drax 2025,2025
      - input: ref('resolutions')
        rows:
          - {listing_id: l1, racket_id: undated, is_own: true}
          - {listing_id: l2, racket_id: dated, is_own: true}
      - {input: "ref('racket_ids')", rows: []}
      - input: source('raw', 'published_pages')
        rows:
          - {publication_id: 1, path: rackets/abaco-drax-2025/, kind: racket, founder_listing_id: l1}
    expect:
      rows:
        - {path: rackets/abaco-drax-2025/, racket_id: dated}
        - {path: rackets/abaco-drax/, racket_id: undated}
        - {path: brands/abaco/, racket_id: dated}
