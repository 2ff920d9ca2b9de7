// What the finder and the comparison share. A shop's text only ever becomes text nodes.
const MOST_COMPARED = 4;

function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

function say(entry, values = {}) {
  const text = typeof entry == "string" ? entry : entry[values.n == 1 ? "one" : "other"];
  return text.replace(/{(\w+)}/g, (_, name) => values[name]);
}

// "AT10", "at 10" and "Át-010" all become ["at", "10"].
function tokens(text) {
  const plain = text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().replaceAll("+", " plus ");
  return (plain.match(/\p{L}+|\d+/gu) ?? []).map((token) => token.replace(/^0+(?=\d)/, ""));
}

async function loadRackets(root) {
  const reply = await fetch(`${root}rackets.json`, { cache: "no-cache" });
  const { rackets, moved } = await reply.json();
  for (const racket of rackets) {
    racket.title = [racket.brand, racket.name, racket.year].filter(Boolean).join(" ");
    racket.tokens = tokens(racket.title);
    // Each word with all that follows it, so that "vibora" finds "Vibor-A".
    racket.tails = racket.tokens.map((_, index) => racket.tokens.slice(index).join(""));
    racket.url = `${root}rackets/${racket.slug}/`;
    if (racket.photo?.startsWith("./")) racket.photo = root + racket.photo.slice(2);
  }
  const bySlug = new Map(rackets.map((racket) => [racket.slug, racket]));
  // A link may name a racket by an address that has since moved.
  const find = (slug) => bySlug.get(slug) ?? bySlug.get(moved[`rackets/${slug}/`]?.split("/")[1]);
  return { rackets, find };
}

function hasWord(racket, word) {
  if (!/\d/.test(word)) {
    return racket.tails.some((tail) => tail.startsWith(word)) || (word.length > 3 && racket.tails[0].includes(word));
  }
  // A number is whole, so that 2 does not find every racket of 2025, unless it is part of a year.
  const year = String(racket.year);
  const isYear = (word.length > 1 && year.startsWith(word)) || year.slice(2) == word;
  return isYear || racket.tokens.includes(word);
}

// One letter added, dropped, changed or swapped with its neighbour.
function isOneSlipFrom(a, b) {
  let i = 0;
  while (i < a.length && a[i] == b[i]) i++;
  const rest = (x, y) => a.slice(i + x) == b.slice(i + y);
  return rest(1, 1) || rest(1, 0) || rest(0, 1) || (a[i] == b[i + 1] && a[i + 1] == b[i] && rest(2, 2));
}

function search(rackets, query) {
  const words = tokens(query);
  const having = (test) => rackets.filter((racket) => words.every((word) => test(racket, word)));
  const exact = having(hasWord);
  if (exact.length) return { found: exact, isNear: false };
  const found = having(
    (racket, word) =>
      hasWord(racket, word) ||
      (/\D{4}/.test(word) && racket.tokens.some((token) => isOneSlipFrom(word, token))),
  );
  return { found, isNear: found.length > 0 };
}

function photoOf(racket) {
  return racket.photo ? [make("img", { loading: "lazy", alt: "", src: racket.photo })] : [];
}
