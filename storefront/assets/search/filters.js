// The finder's filters, by parameter. A test gives undefined where the racket's value is not known.
function racketFilters(acceptedValues) {
  const known = (value, test) => (value == null ? undefined : test(value));
  const tests = {
    brand: (wanted) => (racket) => racket.brandKey == wanted,
    player: (wanted) => (racket) => racket.players.includes(wanted),
    for: (wanted) => (racket) => racket.audience == wanted,
    year: (wanted) => (racket) => known(racket.year, (year) => year == wanted),
    weight: (wanted) => {
      const [low, high] = wanted.split("-").map(Number);
      return (racket) => known(racket.grams, (grams) => grams >= low && grams < high + 1);
    },
    stock: (wanted) => (racket) => Boolean(wanted == "confirmed" ? racket.inStock : racket.amount),
    min: (wanted) => (racket) => racket.amount != null && racket.amount >= wanted,
    max: (wanted) => (racket) => racket.amount != null && racket.amount <= wanted,
  };
  for (const [attribute, accepted] of Object.entries(acceptedValues)) {
    tests[attribute] = (wanted) => (racket) => known(racket[attribute], (value) => accepted[wanted]?.includes(value) ?? false);
  }

  // Keeps the matches that pass. `unknown` holds those that fail only for what nobody states.
  return (matches, filters) => {
    const checks = Object.entries(filters).filter(([name]) => tests[name]).map(([name, wanted]) => ({ name, test: tests[name](wanted) }));
    const possible = checks.reduce((left, { test }) => left.filter((match) => test(match.racket) !== false), matches);
    const isOpen = (match) => checks.some(({ test }) => !test(match.racket));
    const unknown = checks.length ? possible.filter(isOpen) : [];
    return {
      passed: unknown.length ? possible.filter((match) => !isOpen(match)) : possible,
      unknown,
      unknownNames: checks.filter(({ test }) => unknown.some((match) => !test(match.racket))).map(({ name }) => name),
    };
  };
}
