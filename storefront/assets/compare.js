// Two to four rackets side by side, named in the address as ?r=slug&r=slug.
(async () => {
  const page = document.getElementById("compare");
  const words = JSON.parse(page.dataset.words);
  const attributes = JSON.parse(page.dataset.attributes);
  const [input, status, suggestions] = ["input", "[role=status]", "ul"].map((part) => page.querySelector(part));

  const catalogue = await loadRackets(page.dataset.root).catch(() => null);
  if (!catalogue) {
    status.textContent = words.failed;
    return;
  }
  const asked = new URLSearchParams(location.search).getAll("r").map(catalogue.find);
  let chosen = [...new Set(asked.filter(Boolean))].slice(0, MOST_COMPARED);

  // The roles keep it a table for screen readers where a phone's styles restack it.
  const row = (heading, cells) =>
    make("tr", { role: "row" },
      make("th", { scope: "row", role: "rowheader" }, ...heading),
      ...cells.map((cell) => make("td", { role: "cell" }, ...cell)));

  function heading(racket) {
    const ariaLabel = say(words.remove_racket, { racket: racket.title });
    const onclick = () => choose(chosen.filter((other) => other != racket));
    return make("th", { scope: "col", role: "columnheader" },
      make("div", { className: "photo" }, ...photoOf(racket)),
      make("a", { href: racket.url }, racket.title),
      make("button", { className: "plain", ariaLabel, onclick }, words.remove));
  }

  function specification([name, label]) {
    const values = chosen.map((racket) => racket.specifications?.[name]);
    const stated = new Set(values.filter(Boolean));
    if (!stated.size) return [];
    const mark = stated.size > 1 ? [" ", make("span", { className: "tag ball" }, words.differs)] : [];
    return row([label, ...mark], values.map((value) => [value ?? make("i", {}, words.unknown)]));
  }

  function table() {
    const corner = make("th", { scope: "col", role: "columnheader" }, words.racket);
    const price = (racket) => [make("b", {}, racket.price ?? ""), " ", make("small", {}, racket.where)];
    return make("table", { className: "panel", role: "table", ariaLabel: words.caption },
      make("thead", { role: "rowgroup" }, make("tr", { role: "row" }, corner, ...chosen.map(heading))),
      make("tbody", { role: "rowgroup" },
        row([words.price], chosen.map(price)),
        row([words.verdict], chosen.map((racket) => [racket.verdict ?? "–"])),
        ...Object.entries(attributes).flatMap(specification)));
  }

  function suggest() {
    const isFull = chosen.length == MOST_COMPARED;
    const isAsking = input.value.trim() && !isFull;
    const others = catalogue.rackets.filter((racket) => !chosen.includes(racket));
    const found = isAsking ? search(others, input.value).found.slice(0, 6) : [];
    suggestions.replaceChildren(...found.map((racket) => {
      const ariaLabel = say(words.add_racket, { racket: racket.title });
      const onclick = () => choose([...chosen, racket]);
      return make("li", {}, make("button", { className: "button", ariaLabel, onclick }, racket.title));
    }));
    if (isFull) status.textContent = words.full;
    else if (isAsking) status.textContent = found.length ? "" : words.nothing;
    else status.textContent = chosen.length < 2 ? say(words.need, { n: chosen.length }) : "";
  }

  function show() {
    document.getElementById("sheet").replaceChildren(...(chosen.length ? [table()] : []));
    suggest();
  }

  function choose(rackets) {
    chosen = rackets;
    history.replaceState(null, "", `?${new URLSearchParams(chosen.map((racket) => ["r", racket.slug]))}`);
    input.value = "";
    input.focus();
    show();
  }

  input.oninput = suggest;
  input.onkeydown = (event) => {
    if (event.key == "Enter") suggestions.querySelector("button")?.click();
  };
  show();
  if (asked.includes(undefined)) status.prepend(words.lost, " ");
})();
