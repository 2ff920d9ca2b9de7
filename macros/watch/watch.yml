macros:
  - name: path_day
    arguments:
      - {name: key, type: string, description: "SQL for a page's key, which is its URL without the scheme."}
  - name: path_month_end
    arguments:
      - {name: key, type: string, description: "SQL for a page's key, which is its URL without the scheme."}
  - name: path_year
    arguments:
      - {name: key, type: string, description: "SQL for a page's key, which is its URL without the scheme."}
  - name: holds_phrase
    arguments:
      - {name: plain_text, type: string, description: "SQL for a text that `title_phrase` gave."}
      - {name: plain_phrases, type: string, description: "SQL for a list of such texts."}
  - name: watch_phrases
    arguments:
      - {name: role, type: string, description: "A role in `watch_words`."}
  - name: site_of
    arguments:
      - {name: key, type: string, description: "SQL for a page's key, which is its URL without the scheme."}
  - name: names_site
    arguments:
      - {name: piece, type: string, description: "SQL for a piece of a title."}
      - {name: site, type: string, description: "SQL for the site's host."}
      - {name: publisher, type: string, description: "SQL for the publisher's name."}
