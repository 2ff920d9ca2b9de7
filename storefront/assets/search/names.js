// Ranks rackets by how much of a query they match, and how little of their name is left over.
class Names {
  // What a match is worth, where the word as written is worth 1.
  static WORTH = { synonym: 0.98, otherWord: 0.8, prefix: 0.7, typo: 0.65, farTypo: 0.52, digits: 0.6, noYear: 0.65 };
  // What a word of the query counts for. A word of names counts by how rare it is.
  static WEIGHT = { brand: 6, year: 3.5, other: 2, player: 1.5, minor: 1.2, noise: 0 };
  // More than any other match can score.
  static EXACT = 1000;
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
  #brands;
  #exact = new Map();
  #nameCosts = [];

  constructor(rackets, vocabulary) {
    this.#rackets = rackets;
    this.#vocabulary = vocabulary;
    const read = new Map();
    // Brands, players and names repeat, so each is read once.
    const phrase = (text) => read.get(text) ?? read.set(text, this.#phrase(text)).get(text);
    rackets.forEach((racket, position) => this.#add(racket, position, phrase));
    this.#keys = new Keys(this.#terms.keys());
    this.#brands = [...this.#terms.keys()].filter((key) => this.#terms.get(key).kinds.has("brand"));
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

  // One shop's word is not enough, as it may be that shop's typo.
  #isWord(key) {
    const kinds = this.#terms.get(key)?.kinds;
    return kinds ? kinds.size > 1 || !kinds.has("other") : false;
  }

  // "metalbonectrl" is two words that the catalogue knows.
  parted(word) {
    const isKnown = (key) => this.has(key) || this.#vocabulary.senses(key).length;
    if (isKnown(Spelling.key([word])) || this.#keys.startingLike(word).some((key) => key.startsWith(word))) return [word];
    for (let at = word.length - 1; at > 1; at--) {
      const parts = [word.slice(0, at), word.slice(at)];
      const areWords = parts.every((part) => part.length > 2 || /\d/.test(part)) && /\D{2}/.test(parts[0]);
      if (areWords && parts.every((part) => isKnown(Spelling.key([part])))) return parts;
    }
    return [word];
  }

  // A key's own term, and the terms of what the vocabulary says it means.
  #meant(key, worth, isTypo) {
    const readings = [{ key, worth, isTypo }];
    for (const { key: meant, brand } of this.#vocabulary.senses(key)) {
      if (meant && meant != key) readings.push({ key: meant, brand, worth: worth * Names.WORTH.synonym, isTypo });
    }
    return readings.filter((reading) => this.has(reading.key));
  }

  #completions(key, withSynonyms) {
    const longer = (keys) => keys.startingLike(key).filter((other) => other != key && other.startsWith(key));
    return [
      ...longer(this.#keys)
        .filter((other) => key.length >= this.#terms.get(other).shortest)
        .map((other) => ({ key: other, worth: Names.WORTH.prefix })),
      ...(withSynonyms ? longer(this.#vocabulary.keys).flatMap((other) => this.#meant(other, Names.WORTH.prefix)) : []),
    ];
  }

  #corrections(key, mayBeCut) {
    const isCutTypo = (other) =>
      mayBeCut && key.length > 4 && other[0] == key[0] && Spelling.isWithin(1, key, other.slice(0, key.length));
    return [this.#keys, this.#vocabulary.keys]
      .flatMap((keys) => keys.nearTo(key).filter((other) => Spelling.isTypoOf(key, other) || isCutTypo(other)))
      .filter((other) => key.length >= (this.#terms.get(other)?.shortest ?? 0))
      .flatMap((other) => this.#meant(other, Names.WORTH[Spelling.isWithin(1, key, other) ? "typo" : "farTypo"], true));
  }

  // The terms that a run of the query's words may stand for: as written, cut short or mistyped.
  #readings({ start, end, key }, wordCount, isNoise) {
    const readings = this.#meant(key, 1);
    const isFound = () => readings.some((reading) => this.#isWord(reading.key));
    const isLast = end == wordCount, isOneWord = end - start == 1;
    const isStrange = isOneWord && !isNoise && !isFound();
    // The last word may be half typed, but "2" is not yet a year.
    const mayBeCut = isLast ? !/^\d$/.test(key) && (isOneWord || !isFound()) : isStrange && /^\D\D/.test(key);
    if (mayBeCut) readings.push(...this.#completions(key, isStrange && key.length > 2));
    const mayBeTypo = isStrange && /^\D{4,}$/.test(key) && !(isLast && isFound()) && !this.#vocabulary.senses(key).length;
    // A short word is one slip from too many names, but from few brands: "hed speed".
    if (isStrange && wordCount > 1 && /^\D{3,5}$/.test(key) && !readings.length && !this.#vocabulary.senses(key).length) {
      const brands = this.#brands.filter((brand) => brand.length > 3 && Spelling.isWithin(1, key, brand));
      readings.push(...brands.flatMap((brand) => this.#meant(brand, Names.WORTH.typo, true)));
    }
    return mayBeTypo ? [...readings, ...this.#corrections(key, isLast)] : readings;
  }

  // For each word of the query, what it is worth in each racket. `covered` has each name's matched words.
  #match(words) {
    const size = this.#rackets.length;
    const covered = new Int32Array(size);
    const terms = words.map((word) => ({
      word, worths: new Float32Array(size), count: 0, kinds: new Set(), role: undefined, isWritten: false, isTypo: true,
    }));
    const spans = [...Spelling.spans(words)];
    for (const { start, end, key } of spans) {
      // A first "la" may be the start of Lacoste.
      const role = words.length == 1 && key.length < 4 ? undefined : this.#role(key);
      for (const term of terms.slice(start, end)) term.role = role ?? term.role;
    }
    for (const span of spans) {
      const spanned = terms.slice(span.start, span.end);
      for (const reading of this.#readings(span, words.length, spanned[0].role == "noise")) {
        for (const term of spanned) this.#credit(term, reading, covered);
      }
    }
    for (const term of terms) {
      const { word, kinds } = term;
      term.isKnown = term.count > 0;
      term.isYear = /^20[1-4]\d$/.test(word) || (kinds.has("year") && term.isWritten);
      term.isModel = kinds.has("name") && !kinds.has("brand") && !term.role && !term.isYear && /\p{L}/u.test(word);
      term.weight = this.#weight(term);
    }
    return { terms, covered };
  }

  #credit(term, { key, worth, brand, isTypo }, covered) {
    const { postings, kinds } = this.#terms.get(key);
    const isWritten = worth > Names.WORTH.prefix;
    // Babolat's "3.0" is a year, which does not make one of every 3.
    const saysKind = (isWritten || !term.isWritten) && !(brand && kinds.has("year") && !term.word.includes("."));
    if (saysKind) for (const kind of kinds) term.kinds.add(kind);
    term.isWritten ||= isWritten;
    term.isTypo &&= Boolean(isTypo);
    for (let at = 0; at < postings.length; at += 3) {
      const position = postings[at];
      if (brand && this.#rackets[position].brand != brand) continue;
      if (!term.worths[position]) term.count++;
      term.worths[position] = Math.max(term.worths[position], worth * postings[at + 1]);
      covered[position] |= postings[at + 2];
    }
  }

  #weight({ role, kinds, isYear, count }) {
    const { WEIGHT } = Names;
    const kind = role ?? (isYear ? "year" : ["brand", "player", "name"].find((kind) => kinds.has(kind)) ?? "other");
    // The fewer names have a word, the more it says.
    return kind == "name" ? Math.min(WEIGHT.brand, 1 + Math.log(1 + this.#rackets.length / (count || 1))) : WEIGHT[kind];
  }

  // Beside unknown words, a year, a colour or "pro" is no sign that a racket is meant.
  #isAboutRackets(needed, signs) {
    const isSure = ({ word, isWritten, kinds }) =>
      (isWritten || word.length > 5) && !this.#vocabulary.sense(word, "variant") &&
      ["name", "brand", "player"].some((kind) => kinds.has(kind));
    return needed.every((term) => term.isKnown) || signs.some(isSure) || signs.length * 2 > needed.length;
  }

  // Each racket's sum over the words, and how many of them it has.
  #scores(terms) {
    const rackets = this.#rackets;
    const scores = new Float32Array(rackets.length), found = new Uint8Array(rackets.length);
    for (const { worths, weight, isYear } of terms) {
      for (let position = 0; position < rackets.length; position++) {
        if (worths[position]) {
          scores[position] += weight * worths[position];
          found[position]++;
        } else if (isYear && !rackets[position].year) scores[position] += weight * Names.WORTH.noYear;
      }
    }
    return { scores, found };
  }

  #leftOver(position, covered) {
    return this.#nameCosts[position].reduce((sum, cost, n) => (covered >> n & 1 ? sum : sum + cost), 0);
  }

  // Gives `matches`, the best first, and what became of each word in `terms`.
  // `matches` is null if the words ask for nothing, as "pala de pádel" does.
  rank(words) {
    const { terms, covered } = this.#match(words);
    const needed = terms.filter((term) => term.role != "noise");
    if (!needed.length) return { terms, matches: null };
    const known = needed.filter((term) => term.isKnown);
    const signs = known.filter((term) => !term.role && !term.isYear && /\p{L}/u.test(term.word) && term.word.length > 2);
    if (!this.#isAboutRackets(needed, signs)) return { terms, matches: [] };

    const exact = this.#titleKeys(words).map((title) => this.#exact.get(title)).find(Boolean);
    // A brand or a player alone says nothing for a short name.
    const isQualified = needed.some((term) => !term.isYear && !term.kinds.has("player") && !term.kinds.has("brand"));
    const isNaming = isQualified && terms.some((term) => term.isModel && term.word.length > 1);
    const { scores, found } = this.#scores(needed);
    const matches = [];
    let bestScore = 0, bestWholeFit = -Infinity;
    for (let position = 0; position < found.length; position++) {
      if (!found[position] || (signs.length && !signs.some((term) => term.worths[position]))) continue;
      const racket = this.#rackets[position], score = scores[position];
      const isWhole = found[position] == known.length, isExact = Boolean(exact?.has(position));
      const leftOver = this.#leftOver(position, covered[position]);
      const fit = score - (isNaming ? leftOver : 0) + (isExact ? Names.EXACT : 0);
      // Of one model's years, the newest on sale is most likely meant.
      const season = isNaming && racket.amount ? racket.year ?? 1 : 0;
      matches.push({ racket, position, score, fit, season, leftOver, isWhole, isExact });
      bestScore = Math.max(bestScore, score);
      if (isWhole) bestWholeFit = Math.max(bestWholeFit, fit);
    }
    const toBeat = bestWholeFit - (needed.length >= Names.LONG_QUERY ? Names.LONG_QUERY_SLACK : 0);
    const isNear = (match) => (toBeat > -Infinity ? match.fit > toBeat : match.score >= bestScore * Names.NEAR_BEST);
    const shown = matches.filter((match) => match.isWhole || match.isExact || isNear(match));
    return { terms, matches: shown.sort((a, b) => b.fit - a.fit || b.season - a.season) };
  }
}
