models:
  - name: vocabulary
    description: >
      One row per phrase and brand: the shipped words with the operator's over them. A row with no
      brand holds for all. Aliases are resolved.
    config: {tags: [read_by_python]}
    data_tests: [grain: {arguments: {key: [phrase, brand], nullable: [brand]}}]
  - name: item_barcodes
    description: One row per barcode that an item states; `barcode` is null if its check digit fails.
    config: {tags: [read_by_python]}
    data_tests: [grain: {arguments: {key: [item_id, stated]}}]
  - name: item_parts
    description: One row per item, with its kind, its usable codes and the parts of its title.
    config: {tags: [read_by_python]}
    data_tests: [grain: {arguments: {key: [item_id]}}]
  - name: listing_items
    description: >
      One row per item that a good run saw, with its listing. A SKU starts a new listing when its
      barcode, year or model contradicts what it was.
    config: {tags: [read_by_python]}
    data_tests: [grain: {arguments: {key: [item_id]}}]
  - name: listing_parts
    description: One row per listing ever seen, with all that its shop has stated of it.
    config: {tags: [read_by_python]}
    data_tests: [grain: {arguments: {key: [listing_id]}}]
  - name: address_barcodes
    description: One row per listing whose link or photo holds one number that may be its barcode.
    data_tests: [grain: {arguments: {key: [listing_id]}}]
  - name: published_founders
    description: >
      One row per listing that founded a published racket, unless the page first went out while an
      answer was in force that is now undone.
    data_tests: [grain: {arguments: {key: [listing_id]}}]

unit_tests:
  - name: titles_that_are_alike_and_name_different_rackets
    model: item_parts
    given:
      - &vocabulary {input: "ref('vocabulary')", format: sql, rows: select * from identity.vocabulary}
      - &optional {input: "ref('optional_words')", format: sql, rows: select * from seeds.optional_words}
      - &links {input: "ref('link_words')", format: sql, rows: select * from seeds.link_words}
      - &unusable {input: "ref('unusable_barcodes')", format: sql, rows: select * from seeds.unusable_barcodes}
      - &clock {input: "ref('stg_clock')", rows: [{as_of: "2026-06-01"}]}
      - &no_categories {input: "ref('category_kinds')", rows: []}
      - &no_barcodes {input: "ref('item_barcodes')", rows: []}
      - input: ref('stg_items')
        format: csv
        rows: |
          sku,title
          plain,Bullpadel Vertex 04 2025
          variant,Bullpadel Vertex 04 Hybrid 2025
          woman,Bullpadel Vertex 04 2025 Mujer
          no year,Bullpadel Vertex 04
          hero,Nox X-Hero Blue
          zero,Nox X-Zero Blue
          no plus,Head Graphene 360 Delta
          plus,Head Graphene 360+ Delta
          edition,Bullpadel Xplo Premier Padel 2026
          limited,Bullpadel Xplo MX LTD
          no player,Babolat Technical Veron 2025
          player,Babolat Technical Veron J. Lebrón 2025
          black red,Adidas Match Negro/Rojo
          red black,Adidas Match Red Black
          lite,Adidas Adipower Lite
          light,Adidas Adipower Light
          unknown,Bullpadel Vertex 04 Ζέφυρος
    expect:
      format: csv
      rows: |
        sku,model_key,model_year
        plain,4 bullpadel vertex,2025
        variant,4 bullpadel hybrid vertex,2025
        woman,4 bullpadel vertex woman,2025
        no year,4 bullpadel vertex,
        hero,nox x-hero blue,
        zero,nox x-zero blue,
        no plus,360 delta graphene head,
        plus,+ 360 delta graphene head,
        edition,bullpadel premier xplo,2026
        limited,bullpadel ltd mx xplo,
        no player,babolat technical veron,2025
        player,babolat juan lebron technical veron,2025
        black red,adidas match black red,
        red black,adidas match red black,
        lite,adidas adipower lite,
        light,adidas adipower light,
        unknown,4 bullpadel vertex ζεφυρος,

  - name: titles_that_are_unlike_and_name_one_racket
    model: item_parts
    given:
      - *vocabulary
      - *optional
      - *links
      - *unusable
      - *clock
      - *no_categories
      - *no_barcodes
      - input: ref('stg_items')
        format: csv
        rows: |
          sku,brand,title,attributes
          version,,Adidas Cross It CTRL 3.4,
          other version,,Babolat Air Veron 2.6,
          short year,,BULLPADEL XPLO CMF 26,
          number,,Adidas Metalbone 09,
          weight name,,Tecnifibre Wall Breaker 365 g,
          old number,,Bullpadel Indiga LTD 1988,
          weight,,Bullpadel Xplo 2026 (365-375 g),
          season,,Bullpadel Xplo,{Temporada=2026}
          plus first,,Star Vie Kenta + Power,
          plus last,Starvie,KentaPower+,
          glued,,Bullpadel HACK04 Hyb,
          generation,,Lok Easy Hype Gen II,
          player,,Bullpadel Xplo 2026 by Martín Di Nenno (Pala),
          optional,,Nox AT10 Luxury Genius 18K Alum,
          grip size,,Wilson Blade LS V3 Padel 2,
          own shop,BULLPADEL,PEARL W 26,
          junk brand,Pala,Pala Royal Padel Whip Polietileno,
          short brand,Royal,Royal Padel Whip Poly,
          new brand,Zefira,Zefira Storm 2026,
          new brand unstated,,Storm Zefira 2026,
    expect:
      format: csv
      rows: |
        sku,brand,model_key,model_year
        version,Adidas,adidas control cross it,2025
        other version,Babolat,air babolat veron,2026
        short year,Bullpadel,bullpadel comfort xplo,2026
        number,Adidas,9 adidas metalbone,
        weight name,Tecnifibre,365 tecnifibre wall breaker,
        old number,Bullpadel,1988 bullpadel indiga ltd,
        weight,Bullpadel,bullpadel xplo,2026
        season,Bullpadel,bullpadel xplo,2026
        plus first,StarVie,+ kenta power starvie,
        plus last,StarVie,+ kenta power starvie,
        glued,Bullpadel,4 bullpadel hack hybrid,
        generation,Lok,2 easy hype lok,
        player,Bullpadel,bullpadel xplo,2026
        optional,Nox,18k at10 genius nox,
        grip size,Wilson,3 blade ls wilson,
        own shop,Bullpadel,bullpadel pearl,2026
        junk brand,Royal Padel,padel poly royal whip,
        short brand,Royal Padel,padel poly royal whip,
        new brand,Zefira,storm zefira,2026
        new brand unstated,,storm zefira,2026

  - name: titles_in_six_languages_name_the_same_rackets
    model: item_parts
    given:
      - *vocabulary
      - *optional
      - *links
      - *unusable
      - *clock
      - *no_categories
      - *no_barcodes
      - input: ref('stg_items')
        format: csv
        rows: |
          sku,brand,title
          x,,Bullpadel Xplo 2026 x Martín Di Nenno
          di,,Racchetta da padel Bullpadel Xplo di Di Nenno uomo
          von,,Padelschläger Nox AT10 von Agustín Tapia für Erwachsene
          par,,Raquette Nox AT 10 par Agustín Tapia
          x as a variant,,Head Speed Pro X Ari Sánchez
          x after the year,,Head Coello Pro 2026 x Arturo Coello
          x with no player,,Bullpadel Xplo X 2026
          colours,,Raquete Adidas Crossit preto/vermelho
          german colours,,Adidas Match Weiß/Grün
          woman,,Raquete Bullpadel Indiga para mulher
          child,,Raquette Head Flash enfant
          kids,,Pala para niños Head Monster Kids
          single letter,,Black Crown Huricane
          long brand,Vairo Padel,Everlast Confort
          label,adidas Performance,adidas Performance Metalbone
          long new brand,Zefira Padel,Zefira Storm
          whole new brand,Hybrid Padel,Hybrid Padel Storm
          shop as brand,Set Point Store,Nox Equation
    expect:
      format: csv
      rows: |
        sku,brand,model_key
        x,Bullpadel,bullpadel xplo
        di,Bullpadel,bullpadel xplo
        von,Nox,at10 nox
        par,Nox,at10 nox
        x as a variant,Head,head pro speed x
        x after the year,Head,coello head pro
        x with no player,Bullpadel,bullpadel x xplo
        colours,Adidas,adidas cross it black red
        german colours,Adidas,adidas match white green
        woman,Bullpadel,bullpadel indiga woman
        child,Head,flash head junior
        kids,Head,head kid monster
        single letter,Black Crown,black crown hurricane
        long brand,Vairo,comfort everlast vairo
        label,Adidas,adidas metalbone
        long new brand,Zefira,storm zefira
        whole new brand,Hybrid Padel,hybrid padel storm
        shop as brand,Nox,equation nox

  - name: only_a_new_single_padel_racket_is_a_racket
    model: item_parts
    given:
      - *vocabulary
      - *optional
      - *links
      - *unusable
      - *clock
      - input: ref('category_kinds')
        rows:
          - {category: Palas, kind: racket}
          - {category: padel-shoes, kind: shoes}
          - {category: Sport > Tennis racquets, kind: other_sport}
      - *no_barcodes
      - input: ref('stg_items')
        format: csv
        rows: |
          sku,title,category,condition,is_bundle
          plus in name,Oxdog Ultimate Pro + 2026,,,
          with its cover,Head Ultimate Power with CB,,,
          mixed shelf,Head Speed Pro 2025,Palas y accesorios,,
          both sports,Head Speed Pro 2025,Tennis & Padel,new,false
          named protector,Akkeron Protector,,,
          pack,Pack Nox AT10 Genius,,,
          joined,Nox AT10 Genius + Nox ML10,,,
          joined bag,Nox AT10 Genius + paletero,,,
          bundle,Nox AT10 Genius,,,true
          demo unit,Pala Test Nox AT10 Genius,,,
          used,Nox AT10 Genius,,used,
          miniature,Mini pala Nox AT10,,,
          key ring,Llavero Nox AT10,,,
          bag,Paletero Bullpadel Vertex 2025,Palas,,
          shoes,Bullpadel Vertex 25,padel-shoes,,
          pickleball,Pickleball Head Extreme Elite,,,
          tennis shelf,Head Speed Pro 2024,Sport > Tennis racquets,,
          string pattern,Head Speed Pro 18x20,,,
    expect:
      format: csv
      rows: |
        sku,kind
        plus in name,racket
        with its cover,racket
        mixed shelf,racket
        both sports,racket
        named protector,racket
        pack,pack
        joined,pack
        joined bag,pack
        bundle,pack
        demo unit,used
        used,used
        miniature,accessory
        key ring,accessory
        bag,bag
        shoes,shoes
        pickleball,other_sport
        tennis shelf,other_sport
        string pattern,other_sport

  - name: a_title_that_contradicts_itself_or_names_nothing_has_a_fault
    model: item_parts
    given:
      - *vocabulary
      - *optional
      - *links
      - *unusable
      - *clock
      - *no_categories
      - *no_barcodes
      - input: ref('stg_items')
        format: csv
        rows: |
          sku,brand,title,attributes
          sound,Adidas,Adidas Drive 3.4 2025,{season=2025}
          version,Adidas,Adidas Drive 3.4 2024,
          season,Adidas,Adidas Drive 2024,{season=2025}
          brands,Adidas,Nox Equation 2025,
          nameless,Adidas,Pala Adidas 2025,
    expect:
      format: csv
      rows: |
        sku,title_fault
        sound,
        version,two_years
        season,two_years
        brands,two_brands
        nameless,no_model_name

  - name: placeholders_and_in_store_codes_identify_nothing
    model: item_parts
    given:
      - *vocabulary
      - *optional
      - *links
      - *unusable
      - *clock
      - *no_categories
      - input: ref('item_barcodes')
        format: sql
        rows: |
          select
              cast(place as integer) as item_id, code as stated, lpad(code, 14, '0') as barcode
          from unnest([
              '8412345678905', '97999900015', '0000000000000', '1111111111116', '9999999999994',
              '1234567890128', '123456789012', '12345670', '2001234567893', '0401234567890',
              '9780201379624', '9521234567899'
          ]) with ordinality as codes (code, place)
      - input: ref('stg_items')
        format: csv
        rows: |
          item_id,title,mpn
          1,Nox Equation,ab-12 34
          2,Nox Equation,N/A
          3,Nox Equation,0000
          4,Nox Equation,
          5,Nox Equation,
          6,Nox Equation,
          7,Nox Equation,
          8,Nox Equation,
          9,Nox Equation,
          10,Nox Equation,
          11,Nox Equation,
          12,Nox Equation,
    expect:
      format: csv
      rows: |
        item_id,barcodes,part_number
        1,[08412345678905],AB1234
        2,[00097999900015],
        3,[],
        4,[],
        5,[],
        6,[],
        7,[],
        8,[],
        9,[],
        10,[],
        11,[],
        12,[],
