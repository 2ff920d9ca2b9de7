// Answers a query: which of its words are filters, which rackets it finds, and how sure that is.
class RacketSearch {
  static MOST_WORDS = 30;
  // A word may belong to the name of any of this many of the best matches.
  static LIKELY = 10;
  #vocabulary;
  #names;
  #filter;
  #all;
  #codes = new Map();
  hasCodes = false;

  constructor(rackets, words, acceptedValues) {
    this.rackets = rackets;
    this.#vocabulary = new Vocabulary(words);
    this.#names = new Names(rackets, this.#vocabulary);
    this.#filter = racketFilters(acceptedValues);
    this.#all = rackets.map((racket) => ({ racket, isWhole: true }));
  }

  // A barcode is the same with any number of leading zeros, and a part number with any punctuation.
  static code(text) {
    return text.toUpperCase().replace(/[^A-Z0-9]/g, "").replace(/^0+/, "");
  }

  // What could be a code: the whole text or a word of it, with a digit, and no part of a name.
  codesIn(text) {
    const candidates = [text, ...text.split(/\s+/)].filter((part) => part.length < 40 && /\d/.test(part));
    const isNamed = (part) => Spelling.words(part).every((word) => this.#names.has(Spelling.key([word])));
    return candidates.filter((part) => !isNamed(part) || !/\p{L}/u.test(part)).map(RacketSearch.code).filter((code) => code.length > 4);
  }

  addCodes(codesBySlug) {
    this.hasCodes = true;
    for (const racket of this.rackets) {
      for (const code of (codesBySlug[racket.slug] ?? []).map(RacketSearch.code)) {
        this.#codes.set(code, [...(this.#codes.get(code) ?? []), { racket, isWhole: true, isExact: true }]);
      }
    }
  }

  // `chosen` are the filters set by hand.
  find(text, chosen = {}) {
    const coded = this.codesIn(text).map((code) => this.#codes.get(code)).find(Boolean);
    if (coded) return this.#answer({ matches: coded, terms: [] }, chosen, []);
    const typed = Spelling.words(text.slice(0, 300));
    const words = typed.flatMap((word) => this.#names.parted(word)).slice(0, RacketSearch.MOST_WORDS);
    if (!words.length && text.trim()) return this.#answer({ matches: [], terms: [] }, chosen, []);

    const asWritten = this.#names.rank(words);
    const without = (some) => words.filter((_, at) => !some.some((wish) => wish.start <= at && at < wish.end));
    const possible = findWishes(words, this.#vocabulary, (word) => this.#names.has(Spelling.key([word])))
      .map((wish) => ({ ...wish, rest: without([wish]).join(" ") }));
    const meant = possible.filter((wish) => !this.#isInName(wish, possible, asWritten));
    const wishes = meant.filter((wish) => !wish.isNegated);
    const ranked = meant.length ? this.#names.rank(without(meant)) : asWritten;
    // In "pala niño 8 años" the filter holds, though the rest names no racket.
    const isOnlyFilters = wishes.length > 0 && ranked.matches?.length === 0;
    const answer = this.#answer(isOnlyFilters ? { terms: [], matches: null } : ranked, chosen, wishes);
    answer.dropped = meant.filter((wish) => wish.isNegated);
    if (isOnlyFilters) answer.passedOver = ranked.terms.filter((term) => term.role != "noise").map((term) => term.word);
    if (wishes.some((wish) => !wish.isPrice) && this.#losesNamedRacket(ranked, answer)) {
      const nearest = this.#answer(ranked, chosen, wishes.filter((wish) => wish.isPrice));
      if (nearest.rackets.length) return { ...nearest, isPartial: true, dropped: meant.filter((wish) => !wish.isPrice) };
    }
    // A word that was left to names, as "soft" is, can still be made a filter.
    const hasModel = asWritten.terms.some((term, at) => term.isModel && !possible.some((wish) => wish.start <= at && at < wish.end));
    answer.offers = hasModel ? [] : possible.filter((wish) => !meant.includes(wish) && !asWritten.terms[wish.start].kinds.has("brand"));
    return answer;
  }

  // A pasted title may call a racket round where we cannot. It is then shown as a partial match.
  #losesNamedRacket({ terms, matches }, { rackets, filters }) {
    const best = matches?.[0];
    if (!best) return false;
    if (!rackets.length) return !best.leftOver || terms.some((term) => term.isModel);
    return best.isExact && best.racket.year && filters.for != "children" && !rackets.includes(best.racket);
  }

  // "Woman" is part of the name in "flow woman", and a filter in "nox woman".
  #isInName(wish, wishes, { terms, matches }) {
    const best = matches?.[0];
    if (best?.isExact) return true;
    if (!best || wish.isPrice || wish.isLabelled) return false;
    const own = terms.slice(wish.start, wish.end);
    const others = terms.filter((_, at) => !wishes.some(({ start, end }) => start <= at && at < end));
    const isIn = (match) => (term) => term.worths[match.position] > 0;
    const having = matches.slice(0, RacketSearch.LIKELY).filter((match) => own.every(isIn(match)));
    if (having.some((match) => others.filter(isIn(match)).some((term) => term.isModel))) return true;
    if (having[0] != best) return false;
    // "Drop" is a brand's word, and "Head Light" starts with one.
    if (own.some((term) => term.kinds.has("brand") && !term.isTypo)) return true;
    // With its brand, a whole name is a name, and so is a model's own word, as in "Softee Potenza".
    const isVariant = (term) => this.#vocabulary.sense(term.word, "variant")?.key == term.word;
    const isModels = !wish.filters.for && own.every((term) => term.worths[best.position] == 1 && !isVariant(term));
    if ((!best.leftOver || isModels) && others.filter(isIn(best)).some((term) => term.kinds.has("brand"))) return true;
    // Alone, or with a brand, "soft" is a word of names. In "pala soft" it describes.
    return own.every(isVariant) && !wish.filters.for && wishes.length == 1 && !others.some((term) => term.role == "noise");
  }

  #answer({ terms, matches }, chosen, wishes) {
    const filters = Object.assign({}, ...wishes.map((wish) => wish.filters), chosen);
    const { passed, unknown, unknownNames } = this.#filter(matches ?? this.#all, filters);
    const isChilds = (match) => match.racket.audience == "children";
    // A child's racket stays if the query names it: it has no word left over, or fits best.
    const adultsBest = matches?.find((match) => !isChilds(match));
    const isNaming = terms.some((term) => term.isModel);
    const isNamed = (match) => match.isExact || (isNaming && (!match.leftOver || !adultsBest || match.fit > adultsBest.fit));
    const isShown = (match) => filters.for == "children" || !isChilds(match) || isNamed(match);
    const shown = passed.filter(isShown);
    const needed = terms.filter((term) => term.role != "noise");
    return {
      rackets: shown.map((match) => match.racket),
      isRanked: Boolean(matches),
      isAsked: Boolean(matches) || wishes.length > 0,
      filters,
      // A filter set by hand overrules a word.
      wishes: wishes.filter((wish) => Object.entries(wish.filters).some(([name, value]) => !(name in chosen) && filters[name] == value)),
      offers: [],
      // Filters that were read and not applied, and words that were neither a filter nor a name.
      dropped: [],
      passedOver: [],
      isPartial: shown.some((match) => !match.isWhole),
      hasTypo: needed.some((term) => term.isKnown && term.isTypo),
      unknownWords: needed.filter((term) => !term.isKnown).map((term) => term.word),
      childrenLeftOut: passed.length - shown.length,
      unknownCount: unknown.filter(isShown).length,
      unknownNames,
    };
  }

  suggest(text, limit) {
    this.prepare?.(text);
    const { rackets, isAsked } = this.find(text);
    return isAsked ? rackets.slice(0, limit).map(({ slug, title }) => ({ slug, title })) : [];
  }
}
