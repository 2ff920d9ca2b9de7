models:
  - name: racket_members
    description: One row per listing that has a racket, with its say in what the racket is called.
    data_tests: [grain: {arguments: {key: [listing_id]}}]
    columns:
      - {name: is_trusted, description: "Its feed may create, or it founded the racket."}
      - name: is_speaker
        description: >
          It is among the best that the racket has: its own trusted listings, else its other own
          ones, else those that the operator joined to it.
      - {name: standing, description: "1 for the speaker that gives the racket its model key."}
      - {name: has_speakers_words, description: Its model key is that of a speaker.}

  - name: name_votes
    description: >
      One row per racket and shop, with the shop's wording. A shop that has dropped the racket
      keeps its vote.
    data_tests: [grain: {arguments: {key: [racket_id, retailer]}}]

  - name: voted_names
    description: >
      One row per racket whose titles name a model: the words that most shops write, in the
      commonest order.
    data_tests: [grain: {arguments: {key: [racket_id]}}]

  - name: racket_years
    description: One row per racket.
    data_tests: [grain: {arguments: {key: [racket_id]}}]
    columns:
      - {name: trusted_year, description: The year that the operator or a speaker states.}
      - {name: model_year, description: "That, or else one that another of its listings lends."}
      - {name: objection, description: Why a year that could have been lent was not.}

  - name: racket_spellings
    description: One row per racket, with its players and the ways in which shops write its name.
    data_tests: [grain: {arguments: {key: [racket_id]}}]

  - name: racket_families
    description: One row per racket.
    config: {access: public, contract: {enforced: true}, tags: [read_by_python]}
    data_tests: [grain: {arguments: {key: [racket_id]}, config: {severity: error}}]
    columns:
      - {name: racket_id, data_type: varchar, description: '{{ doc("racket_id") }}'}
      - name: family_id
        data_type: varchar
        description: Equal for every racket of one brand's line, as Vertex.
      - {name: series_id, data_type: varchar, description: '{{ doc("series_id") }}'}
      - {name: generation, data_type: double, description: '{{ doc("generation") }}'}
      - {name: previous_racket_id, data_type: varchar, description: '{{ doc("previous_racket_id") }}'}
      - {name: next_racket_id, data_type: varchar, description: '{{ doc("next_racket_id") }}'}

  - name: worded_listings
    description: >
      One row per current listing, with its words. It `is_blocked` if a new word might place it.
    data_tests: [grain: {arguments: {key: [listing_id]}}]

  - name: unknown_phrases
    description: One row per blocked listing and run of unknown words in its name.
    data_tests: [grain: {arguments: {key: [listing_id, words]}}]

  - name: mended_names
    description: >
      One row per such phrase and guess at it, with the name that its listing would then have.
    data_tests: [grain: {arguments: {key: [listing_id, words, means], nullable: [means]}}]

  - name: word_guesses
    description: One row per blocked listing, phrase and role that would place the listing.
    data_tests:
      - grain:
          arguments:
            key: [listing_id, words, means, role, racket_title]
            nullable: [means, racket_title]

  - name: word_proposals
    description: One row per unknown word or phrase that keeps a listing from having a racket.
    config: {tags: [read_by_python]}
    data_tests: [grain: {arguments: {key: [phrase]}}]
    columns:
      - {name: role, description: Its likely role. Only the operator makes it so.}
      - {name: brand, description: Null unless all of its listings are of one brand.}
      - {name: listing_count, description: "The listings that it blocks, in feeds of any kind."}
      - {name: racket_title, description: The racket that the listing in `title` is otherwise named like.}

  - name: withdrawn_pages
    description: One row per published address of a racket that leads nowhere now.
    config: {tags: [read_by_python]}
    data_tests: [grain: {arguments: {key: [path]}}]
    columns:
      - {name: reason, description: Why the listing that founded its racket no longer holds it.}
