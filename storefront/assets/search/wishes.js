// Finds the words of a query that could be a filter: "redonda", "balance alto", "hasta 100 €".
// A wish is the words from `start` to `end`, and the finder's parameters that they stand for.
function findWishes(words, vocabulary, isNameWord) {
  const phraseAt = (start, ...roles) => {
    for (let end = Math.min(words.length, start + 5); end > start; end--) {
      const key = Spelling.key(words.slice(start, end));
      const senses = vocabulary.senses(key).filter((sense) => roles.includes(sense.role));
      if (senses.length) return { end, senses };
    }
  };
  const past = (start, ...roles) => phraseAt(start, ...roles)?.end ?? start;

  function amountAt(start) {
    const at = past(start, "currency");
    const [, digits, unit] = words[at]?.match(/^(\d{1,6}(?:\.\d\d?)?)(\D*)$/) ?? [];
    if (!digits || (unit && !vocabulary.sense(unit, "currency", "unit"))) return;
    const end = past(at + 1, "currency", "unit");
    const isWeight = [unit, words[end - 1]].some((word) => vocabulary.sense(word, "unit"));
    return { end, value: Number(digits), isWeight, isMoney: !isWeight && Boolean(unit || end > start + 1) };
  }

  function figuresAt(start) {
    const cue = phraseAt(start, "price");
    const first = amountAt(cue?.end ?? start);
    if (!first) return;
    const second = amountAt(past(first.end, "range"));
    // In "Vertex 04 100 €" and "2025 100 €", the first number belongs to the name.
    const isRange = second && second.value > first.value && (cue || (first.value >= 30 && !isNameWord(words[start])) || first.value % 50 == 0);
    const last = isRange ? second : first, { end } = last;
    const bound = cue?.senses[0].attribute;
    if (last.isWeight) {
      const [low, high] = isRange ? [first.value, last.value] : { max: [0, last.value], min: [last.value, 999] }[bound] ?? [last.value - 5, last.value + 5];
      return { end, filters: { weight: `${low}-${high}` }, isWeight: true };
    }
    const isRound = isRange && first.value >= 30 && first.value % 10 == 0 && last.value % 10 == 0;
    if (!last.isMoney && !first.isMoney && (!(cue || isRound) || /^20[1-4]\d$/.test(last.value))) return;
    return { end, isPrice: true, filters: isRange ? { min: first.value, max: last.value } : { [bound ?? "max"]: first.value } };
  }

  function valueAt(start) {
    const wish = (sense, end, isLabelled) => sense && { end, isLabelled, filters: { [sense.attribute]: sense.means } };
    const labelled = (value, label) => value?.senses.find((sense) => label?.senses.some(({ attribute }) => attribute == sense.attribute));
    const label = phraseAt(start, "label");
    const later = label && (phraseAt(label.end, "value", "whole") ?? phraseAt(past(label.end, "noise"), "value", "whole"));
    const value = phraseAt(start, "value", "whole");
    const after = value && phraseAt(value.end, "label");
    const whole = value?.senses.find((sense) => sense.role == "whole");
    return wish(labelled(later, label), later?.end, true) ?? wish(labelled(value, after), after?.end, true) ?? wish(whole, value?.end);
  }

  // "principante" and "redon" are near enough, if no racket has such a word.
  function guessAt(start) {
    const word = words[start];
    if (word.length < 5 || vocabulary.senses(word).length || isNameWord(word)) return;
    const isNear = (key) => (start == words.length - 1 && key.startsWith(word)) || Spelling.isTypoOf(word, key);
    const key = vocabulary.keys.startingLike(word).find((key) => isNear(key) && vocabulary.sense(key, "whole"));
    const sense = key && vocabulary.sense(key, "whole");
    return sense && { end: start + 1, filters: { [sense.attribute]: sense.means } };
  }

  // "No diamante" must not give diamonds.
  function negationAt(start) {
    const next = phraseAt(start, "negation")?.end;
    const wish = next && valueAt(next);
    return wish && { ...wish, isNegated: true, isLabelled: true };
  }

  const wishes = [];
  for (let start = 0; start < words.length; start++) {
    const wish = figuresAt(start) ?? negationAt(start) ?? valueAt(start) ?? guessAt(start);
    if (!wish) continue;
    wishes.push({ start, ...wish });
    start = wish.end - 1;
  }
  return wishes;
}
