macros:
  - name: binding_faults
    arguments:
      - {name: phrases, type: string, description: "A CTE with a row per phrase."}
      - {name: cited, type: string, description: "A CTE with a row of `citable_claims` per sentence_id and fact."}
  - name: citation_faults
    arguments:
      - {name: citations, type: string, description: "A CTE of (sentence_id, racket_id, cited_id)."}
      - {name: citable, type: string, description: "A CTE with a row of `citable_claims` per cited_id."}
  - name: claim_faults
    arguments:
      - {name: terms, type: string, description: "A CTE with a row per term of a sentence."}
      - {name: cited, type: string, description: "A CTE with a row of `citable_claims` per sentence_id and fact."}
  - name: form_faults
    arguments:
      - {name: sentences, type: string, description: "A CTE with rows of `draft_sentences`."}
      - {name: licences, type: string, description: "A CTE that `prose_licences` gives."}
  - name: is_witnessed
    arguments:
      - {name: claim_type, type: string, description: "SQL for a claim's type."}
  - name: phrase_readings
    arguments:
      - {name: phrases, type: string, description: "A CTE with a row per phrase."}
  - name: prose_licences
    arguments:
      - {name: cited, type: string, description: "A CTE with a row of `citable_claims` per sentence_id and fact."}
  - name: prose_names
    arguments:
      - {name: cited, type: string, description: "A CTE with a row of `citable_claims` per sentence_id and fact."}
  - name: prose_phrases
    arguments:
      - {name: terms, type: string, description: "A CTE with a row per term of a sentence."}
  - name: terms_in_context
    arguments:
      - {name: terms, type: string, description: "A CTE with a row per term of a sentence."}
  - name: terms_to_bind
    arguments:
      - {name: terms, type: string, description: "A CTE with a row per term of a sentence."}
      - {name: licences, type: string, description: "A CTE that `prose_licences` gives."}
      - {name: sentences, type: string, description: "A CTE with rows of `draft_sentences`."}
  - name: word_faults
    arguments:
      - {name: terms, type: string, description: "A CTE with a row per term of a sentence."}
      - {name: licences, type: string, description: "A CTE that `prose_licences` gives."}
      - {name: cited, type: string, description: "A CTE with a row of `citable_claims` per sentence_id and fact."}
