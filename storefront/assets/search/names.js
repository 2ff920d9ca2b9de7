// Ranks rackets by how much of a query they match, and how little of their name is left over.
class Names {
  // What a match is worth, where the word as written is worth 1.
  static WORTH = { synonym: 0.98, otherWord: 0.8, prefix: 0.7, typo: 0.65, digits: 0.6, noYear: 0.55 };
  // What a word of a name costs if the query lacks it. Shops often leave out the cheap ones.
  static LEFT_OVER = { word: 1.3, number: 0.6, minor: 0.35, noise: 0.15 };
  // A partial match is shown if it scores this share of the best one.
  static NEAR_BEST = 0.7;
  // So many words are a pasted title, which may say more than we know of its racket.
  static LONG_QUERY = 6;
  static LONG_QUERY_SLACK = 4;

  #rackets;
  #vocabulary;
  // By key: its rackets, as runs of three numbers (position, worth, and a bit for each name word).
  #terms = new Map();
  #keys;
  #exact = new Map();
  #nameCosts = [];

  constructor(rackets, vocabulary) {
    this.#rackets = rackets;
    this.#vocabulary = vocabulary;
    const read = new Map();
    // Brands, players and names repeat, so each is read once.
    const phrase = (text) => read.get(text) ?? read.set(text, this.#phrase(text)).get(text);
    rackets.forEach((racket, position) => this.#add(racket, position, phrase));
    this.#keys = [...this.#terms.keys()];
  }

  // Noise says nothing of a racket. A minor word, such as a colour, says little.
  #role(key) {
    if (this.#vocabulary.sense(key, "noise", "currency")) return "noise";
    if (this.#vocabulary.senses(key).some(({ role }) => role == "colour" || role == "optional")) return "minor";
  }

  #phrase(text) {
    const words = Spelling.words(text).slice(0, 24);
    const spans = [...Spelling.spans(words)];
    for (const span of spans) {
      // A prefix must reach the last word, or "vertex" would match all of "Vertex 04".
      span.shortest = Spelling.key(words.slice(span.start, span.end - 1)).length + 1;
    }
    const costs = words.map((word) => Names.LEFT_OVER[this.#role(word) ?? (/^[\d.]+$/.test(word) ? "number" : "word")]);
    return { words, spans, costs, key: Spelling.key(words) };
  }

  #add(racket, position, phrase) {
    const post = (key, kind, worth, bits = 0, shortest = 1) => {
      if (!this.#terms.has(key)) this.#terms.set(key, { postings: [], shortest, kinds: new Set() });
      const term = this.#terms.get(key);
      term.postings.push(position, worth, bits);
      term.shortest = Math.min(term.shortest, shortest);
      term.kinds.add(kind);
    };
    const postAll = (text, kind, worth) => {
      const { words, spans } = phrase(text);
      for (const { start, end, key, shortest } of spans) {
        const bits = kind == "name" ? (1 << end) - (1 << start) : 0;
        post(key, kind, worth, bits, shortest);
        if (kind == "brand" || kind == "player") continue;
        for (const sense of this.#vocabulary.senses(key)) {
          const holds = sense.key && sense.key != key && (sense.brand ?? racket.brand) == racket.brand;
          if (holds) post(sense.key, kind, worth * Names.WORTH.synonym, bits, shortest);
        }
        // "Bela 3" finds Bela V3, and "Vertex 0" is on its way to Vertex 04.
        const digits = end - start == 1 && words[start].match(/^(?:v|st)(\d)|^(\d+)k$|^(0)\d/);
        if (digits) post(digits[1] ?? digits[2] ?? digits[3], "other", worth * Names.WORTH.digits, bits);
      }
    };
    postAll(racket.brand, "brand", 1);
    postAll(racket.catalogueName, "name", 1);
    for (const player of racket.playerNames) postAll(player, "player", 0.95);
    for (const word of racket.otherWords) postAll(word, "other", Names.WORTH.otherWord);
    if (racket.name != racket.catalogueName) postAll(racket.name, "other", Names.WORTH.otherWord);
    if (racket.year) for (const key of [racket.year, racket.year % 100]) post(String(key), "year", 1);
    this.#nameCosts.push(phrase(racket.catalogueName).costs);
    for (const name of new Set([racket.name, racket.catalogueName])) {
      const words = [...phrase(racket.brand).words, ...phrase(name).words, String(racket.year ?? "")];
      for (const title of new Set(this.#titleKeys(words))) {
        if (!this.#exact.has(title)) this.#exact.set(title, new Set());
        this.#exact.get(title).add(position);
      }
    }
  }

  // A full name as written, and without such words as "pala".
  #titleKeys(words) {
    return [words.join(""), `~${words.filter((word) => !this.#vocabulary.sense(word, "noise")).join("")}`];
  }

  has(key) {
    return this.#terms.has(key);
  }

  #isWord(key) {
    const kinds = this.#terms.get(key)?.kinds;
    return kinds ? kinds.size > 1 || !kinds.has("other") : false;
  }

  // "metalbonectrl" is two words that the catalogue knows.
  parted(word) {
    const isKnown = (key) => this.has(key) || this.#vocabulary.senses(key).length;
    if (isKnown(Spelling.key([word])) || this.#keys.some((key) => key.startsWith(word))) return [word];
    for (let at = word.length - 1; at > 1; at--) {
      const parts = [word.slice(0, at), word.slice(at)];
      const areWords = parts.every((part) => part.length > 2 || /\d/.test(part)) && /\D{2}/.test(parts[0]);
      if (areWords && parts.every((part) => isKnown(Spelling.key([part])))) return parts;
    }
    return [word];
  }

  // The terms that a run of the query's words may stand for.
  #readings({ start, end, key }, words, isNoise) {
    const { WORTH } = Names;
    const meant = (key, worth, isTypo) => [
      { key, worth, isTypo },
      ...this.#vocabulary.senses(key).filter((sense) => sense.key && sense.key != key)
        .map((sense) => ({ key: sense.key, brand: sense.brand, worth: worth * WORTH.synonym, isTypo })),
    ].filter((reading) => this.has(reading.key));
    const readings = meant(key, 1);
    const isLast = end == words.length, isOneWord = end - start == 1;
    const isKnown = readings.some((reading) => this.#isWord(reading.key));
    const isNumber = /^[\d.]+$/.test(key);
    const mayBeCut = isLast ? !isNumber || key.length > 1 : isOneWord && !isKnown && !isNoise && /^\D\D/.test(key);
    if (mayBeCut && (isOneWord || !isKnown)) {
      for (const longer of this.#keys) {
        const isCut = longer != key && longer.startsWith(key) && key.length >= this.#terms.get(longer).shortest;
        if (isCut) readings.push({ key: longer, worth: WORTH.prefix });
      }
      if (!isKnown && key.length > 2 && isOneWord && !isNoise) {
        for (const longer of this.#vocabulary.keys) {
          if (longer != key && longer.startsWith(key)) readings.push(...meant(longer, WORTH.prefix));
        }
      }
    }
    const isFound = readings.some((reading) => this.#isWord(reading.key));
    if (isOneWord && !isFound && !this.#vocabulary.senses(key).length) {
      for (const keys of [this.#keys, this.#vocabulary.keys]) {
        for (const other of keys) {
          const start = isLast && key.length > 4 && other[0] == key[0] && other.slice(0, key.length);
          const isNear = Spelling.isTypoOf(key, other) || (start && !/\d/.test(key) && Spelling.isWithin(1, key, start));
          if (!isNear || key.length < (this.#terms.get(other)?.shortest ?? 0)) continue;
          readings.push(...meant(other, WORTH.typo * (Spelling.isWithin(1, key, other) ? 1 : 0.8), true));
        }
      }
    }
    return readings;
  }

  // For each word of the query, what it is worth in each racket.
  #match(words) {
    const size = this.#rackets.length;
    const covered = new Int32Array(size);
    const terms = words.map((word) => ({ word, worths: new Float32Array(size), kinds: new Set(), isTypo: true }));
    const spans = [...Spelling.spans(words)];
    for (const { start, end, key } of spans) {
      // A first "la" may be the start of Lacoste.
      const role = words.length == 1 && key.length < 4 ? undefined : this.#role(key);
      for (const term of terms.slice(start, end)) term.role = role ?? term.role;
    }
    for (const span of spans) {
      const spanned = terms.slice(span.start, span.end);
      for (const { key, worth, brand, isTypo } of this.#readings(span, words, spanned[0].role == "noise")) {
        const { postings, kinds } = this.#terms.get(key);
        for (const term of spanned) {
          if (worth > Names.WORTH.prefix || !term.isWritten) for (const kind of brand && kinds.has("year") ? [] : kinds) term.kinds.add(kind);
          term.isWritten ||= worth > Names.WORTH.prefix;
          term.isTypo &&= Boolean(isTypo);
          for (let at = 0; at < postings.length; at += 3) {
            const position = postings[at];
            if (brand && this.#rackets[position].brand != brand) continue;
            term.worths[position] = Math.max(term.worths[position], worth * postings[at + 1]);
            covered[position] |= postings[at + 2];
          }
        }
      }
    }
    for (const term of terms) {
      const count = term.worths.reduce((sum, worth) => sum + (worth > 0), 0);
      term.isKnown = count > 0;
      term.isYear = /^20[1-4]\d$/.test(term.word) || (term.kinds.has("year") && term.isWritten);
      term.isModel = term.kinds.has("name") && !term.kinds.has("brand") && !term.role && !term.isYear && /\p{L}/u.test(term.word);
      term.weight = Names.#weight(term, 1 + Math.log(1 + size / (count || size)));
    }
    return { terms, covered };
  }

  static #weight({ role, kinds, isYear }, rarity) {
    if (role == "noise") return 0;
    if (role == "minor") return 1.2;
    if (isYear) return 3.5;
    if (kinds.has("brand")) return 6;
    if (kinds.has("player")) return 1.5;
    return kinds.has("name") ? Math.min(rarity, 6) : 2;
  }

  // Gives `matches`, the best first, and what became of each word in `terms`.
  rank(words) {
    const { terms, covered } = this.#match(words);
    const needed = terms.filter((term) => term.role != "noise");
    if (!needed.length) return { terms, matches: null };
    const known = needed.filter((term) => term.isKnown);
    // Among unknown words, a year, a colour or a stray letter is no sign that a racket is meant.
    const signs = known.filter((term) => !term.role && !term.isYear && /\p{L}/u.test(term.word) && term.word.length > 2);
    const isSure = (term) =>
      (term.isWritten || term.word.length > 5) && !this.#vocabulary.sense(term.word, "variant") &&
      ["name", "brand", "player"].some((kind) => term.kinds.has(kind));
    const isMeant = known.length == needed.length || signs.some(isSure) || signs.length * 2 > needed.length;
    if (!isMeant) return { terms, matches: [] };

    const exact = this.#titleKeys(words).map((title) => this.#exact.get(title)).find(Boolean);
    const matches = [];
    this.#rackets.forEach((racket, position) => {
      let score = 0, found = 0;
      for (const term of terms) {
        const worth = term.worths[position];
        score += term.weight * (worth || (term.isYear && !racket.year ? Names.WORTH.noYear : 0));
        if (worth && term.role != "noise") found++;
      }
      if (!found || (signs.length && !signs.some((term) => term.worths[position]))) return;
      let leftOver = 0;
      const costs = this.#nameCosts[position];
      for (let n = 0; n < costs.length; n++) if (!(covered[position] >> n & 1)) leftOver += costs[n];
      matches.push({ racket, position, score, leftOver, isWhole: found == known.length, isExact: exact?.has(position) });
    });
    // A brand or a player alone says nothing for a short name.
    const isNaming = terms.some((term) => term.isModel && !term.kinds.has("player") && term.word.length > 1);
    for (const match of matches) {
      match.fit = match.score - (isNaming ? match.leftOver : 0) + (match.isExact ? 100 : 0);
    }
    const best = (key, some) => some.reduce((most, match) => Math.max(most, match[key]), -Infinity);
    const wholes = matches.filter((match) => match.isWhole);
    const floor = best("score", matches) * Names.NEAR_BEST, isLong = needed.length >= Names.LONG_QUERY && !exact;
    const toBeat = best("fit", wholes) - (isLong ? Names.LONG_QUERY_SLACK : 0);
    const shown = matches.filter((match) => match.isWhole || (wholes.length ? match.fit > toBeat : match.score >= floor));
    // Of one model's years, the newest on sale is most likely meant.
    const season = ({ racket }) => (isNaming && racket.amount ? racket.year ?? 1 : 0);
    return { terms, matches: shown.sort((a, b) => b.fit - a.fit || season(b) - season(a) || a.position - b.position) };
  }
}
