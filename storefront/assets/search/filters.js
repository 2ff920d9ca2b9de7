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
    const checks = Object.entries(filters).filter(([name]) => tests[name]).map(([name, wanted]) => [name, tests[name](wanted)]);
    const passed = [], unknown = [], unknownNames = new Set();
    for (const match of matches) {
      if (checks.some(([, test]) => test(match.racket) === false)) continue;
      const open = checks.filter(([, test]) => !test(match.racket));
      (open.length ? unknown : passed).push(match);
      for (const [name] of open) unknownNames.add(name);
    }
    return { passed, unknown, unknownNames: [...unknownNames] };
  };
}
