// Up to four rackets side by side: those that the address names as ?r=slug&r=slug, or else the picks.
(async () => {
  const byId = (id) => document.getElementById(id);
  const page = byId("compare");
  const words = JSON.parse(page.dataset.words);
  const attributes = JSON.parse(page.dataset.attributes);
  const broader = JSON.parse(page.dataset.broader);
  const [input, status, suggestions] = page.querySelectorAll(".adder :is(input, p, ul)");
  const [own, adopt] = byId("linked").querySelectorAll("button");

  let find;
  try {
    await loadAsset("kept.js");
    find = await keeping.loadRackets();
    await keeping.follow();
  } catch {
    status.textContent = words.failed;
    return;
  }
  const chosen = () => keeping.shown().slice(0, keeping.most).map(({ slug }) => find(slug)).filter(Boolean);

  function choose(edit) {
    keeping.hasLost = false;
    input.value = "";
    keeping.pick(edit);
  }

  function removeButton({ slug, title }) {
    const onclick = () => {
      choose((picks) => picks.filter((pick) => pick.slug != slug));
      // On a touch screen, the keyboard would cover the table.
      if (matchMedia("(pointer: fine)").matches) input.focus();
    };
    const ariaLabel = say(keeping.words.remove_racket, { racket: title });
    return make("button", { className: "remove", ariaLabel, onclick }, words.remove);
  }

  // The roles keep it a table for screen readers where a phone's styles restack it.
  const row = (heading, cells, className = "") =>
    make("tr", { role: "row", className },
      make("th", { scope: "row", role: "rowheader" }, ...[heading].flat()),
      ...cells.map((cell) => make("td", { role: "cell" }, ...[cell].flat())));

  const name = (racket) =>
    make("th", { scope: "col", role: "columnheader" },
      make("a", { href: racketAddress(racket.slug) },
        make("small", {}, racket.brand), " ", make("span", {}, racket.name), " ", make("i", {}, racket.year ?? "")));

  // As on an "A or B" page: "carbon" is not unlike "carbon 12K", nor 365 g unlike 360-375 g.
  function canBothHold(attribute, one, other) {
    if (attribute == "weight") {
      const [a, b] = [one, other].map((grams) => grams.split("-").map(Number));
      return a[0] <= b.at(-1) && b[0] <= a.at(-1);
    }
    const both = [one, other];
    return one == other || broader.some((row) => row.attribute == attribute && both.includes(row.value) && both.includes(row.broader));
  }

  function table(rackets) {
    const ofOffers = (part) => rackets.map((racket) => (racket.offer ? part(racket) : "–"));
    const price = (racket) => [make("b", {}, racket.price ?? ""), " ", make("small", {}, racket.where)];
    const specification = ([attribute, label]) => {
      const values = rackets.map((racket) => racket.specifications?.[attribute]);
      if (!values.some(Boolean)) return [];
      const agreed = rackets.map((racket) => racket.values?.[attribute]).filter(Boolean);
      const mark = agreed.some((one) => agreed.some((other) => !canBothHold(attribute, one, other))) ? [" ", make("span", { className: "tag ball" }, words.differs)] : [];
      return row([label, ...mark], values.map((value) => value ?? make("i", {}, words.unknown)));
    };
    const corner = make("th", { scope: "col", role: "columnheader" }, words.racket);
    return make("table", { className: "panel", role: "table", ariaLabel: words.caption },
      make("thead", { role: "rowgroup" }, make("tr", { role: "row" }, corner, ...rackets.map(name))),
      make("tbody", { role: "rowgroup", className: "photos" },
        row(words.photo, rackets.map((racket) => [offerParts.photo(racket), removeButton(racket)]))),
      make("tbody", { role: "rowgroup" },
        row(words.price, rackets.map(price), "prices"),
        row(words.verdict, ofOffers((racket) => racket.verdict), "verdicts"),
        row(words.shipping, ofOffers(offerParts.shipping), "shipping"),
        row(words.stock, ofOffers(offerParts.stock), "stock"),
        row(words.shop, ofOffers(offerParts.shopButton), "shops"),
        ...Object.entries(attributes).flatMap(specification)));
  }

  async function suggest() {
    const text = input.value.trim(), picks = keeping.shown();
    const isFull = picks.length >= keeping.most, count = chosen().length;
    let found = [], remark = isFull ? words.full : [words.need_first, words.need_second][count] ?? "";
    if (text && !isFull) {
      try {
        await loadAsset("search.js");
        const search = await loadSearch();
        await search.prepare(text);
        const matches = search.suggest(text, 6 + picks.length);
        found = matches.filter(({ slug }) => find(slug) && !picks.some((pick) => pick.slug == slug)).slice(0, 6);
        remark = found.length ? "" : words.nothing;
      } catch {
        remark = words.failed;
      }
      if (text != input.value.trim()) return;
    }
    suggestions.replaceChildren(...found.map(({ slug, title }) => {
      const onclick = () => {
        choose((picks) => [...picks, { slug, title, language: SITE.language }]);
        input.focus();
      };
      return make("li", {}, make("button", { className: "button", ariaLabel: say(words.add_racket, { racket: title }), onclick }, title));
    }));
    status.textContent = [keeping.hasLost && keeping.words.lost, remark].filter(Boolean).join(" ");
  }

  // The names stay at the top of the screen, and must not cover what has the focus.
  const watchNames = new ResizeObserver(([{ target }]) => {
    document.documentElement.style.scrollPaddingTop = `${target.offsetHeight + 8}px`;
  });

  let drawn;
  function show() {
    const picks = keeping.shown(), rackets = chosen(), hasOwn = keeping.picks.length > 0;
    const query = String(new URLSearchParams(picks.map(({ slug }) => ["r", slug])));
    history.replaceState(null, "", location.pathname + (query && `?${query}`));
    for (const link of document.querySelectorAll(".languages a")) link.search = query;
    byId("linked").hidden = !keeping.linked || !(hasOwn || picks.length);
    byId("linked").firstElementChild.textContent = hasOwn ? keeping.words.linked : words.linked;
    own.hidden = !hasOwn;
    adopt.hidden = !picks.length;
    adopt.textContent = hasOwn ? keeping.words.adopt : words.adopt;
    if (drawn == (drawn = query)) return;
    byId("gone").replaceChildren(...picks.filter(({ slug }) => !find(slug)).map((pick) =>
      make("li", { className: "notice" }, say(words.gone, { racket: pick.title }), " ", removeButton(pick))));
    byId("sheet").replaceChildren(...(rackets.length ? [table(rackets)] : []));
    watchNames.disconnect();
    if (rackets.length) watchNames.observe(page.querySelector("thead"));
    suggest();
  }

  const leaveLink = (picks) => {
    keeping.linked = keeping.hasLost = null;
    keeping.change("picks", () => picks);
    page.querySelector("thead a")?.focus();
  };
  own.onclick = () => leaveLink(keeping.picks);
  adopt.onclick = () => leaveLink(keeping.linked);
  input.oninput = suggest;
  input.onkeydown = async ({ key }) => {
    if (key != "Enter") return;
    await suggest();
    suggestions.querySelector("button")?.click();
  };
  document.addEventListener("kept", show);
  show();
})();
