// What the catalogue knows of each phrase: the rows of `public.search_words`.
class Vocabulary {
  #senses = new Map();

  constructor(rows) {
    for (const [role, brand, attribute, means, phrases] of rows) {
      const sense = { role, brand, attribute, means, key: means && !attribute && Spelling.keyOf(means) };
      for (const key of phrases.map(Spelling.keyOf)) this.#senses.set(key, [...this.senses(key), sense]);
    }
    this.keys = new Keys(this.#senses.keys());
  }

  senses(key) {
    return this.#senses.get(key) ?? [];
  }

  // Its sense in one of these roles, if it has that for every brand.
  sense(key, ...roles) {
    return this.senses(key).find(({ role, brand }) => !brand && roles.includes(role));
  }
}
