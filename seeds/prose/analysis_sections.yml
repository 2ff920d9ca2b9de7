seeds:
  - name: analysis_sections
    description: >
      One row per section of an analysis. The site, the desk, the projector and the prose gate read
      it.
    columns:
      - name: section
        description: Its name in drafts and releases. Its heading is in the site's words.
      - name: page_position
        description: Its place on a racket's page.
      - name: prompt_position
        description: >
          Its place in the schema that the projector is given; empty for a section that only earlier
          drafts have. A change makes a new prompt, so recorded runs no longer replay.
      - name: most_sentences
        description: A sentence past this number is refused.
      - name: opposite
        description: The section whose claims may not be cited in this one.
