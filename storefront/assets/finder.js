// Search, filters and sorting. The address holds all of it, so a link or the Back button keeps it.
(async () => {
  const PAGE = 24;
  const byId = (id) => document.getElementById(id);
  const form = byId("finder");
  const { root } = form.dataset;
  const words = JSON.parse(form.dataset.words);
  const fields = [...form.elements].filter((field) => field.name);
  const start = new URLSearchParams(location.search);
  for (const field of fields) {
    // The reader may have typed before this script ran.
    if (start.has(field.name)) field.value = start.get(field.name);
    if (field.selectedIndex < 0) field.selectedIndex = 0;
  }
  form.onsubmit = (event) => event.preventDefault();
  byId("filters").open = matchMedia("(min-width: 52rem)").matches;

  const catalogue = await loadRackets(root).catch(() => null);
  if (!catalogue) {
    byId("remark").textContent = words.failed;
    return;
  }
  const chosen = new Set(start.getAll("r").map(catalogue.find).filter(Boolean).slice(0, MOST_COMPARED));
  let shown = Math.max(PAGE, Number(start.get("shown")) || 0);

  // A test gives undefined where the racket's value is unknown, which the page then counts.
  const known = (value, test) => (value === undefined ? undefined : test(value));
  const tests = {
    brand: (racket, wanted) => racket.brandKey == wanted,
    shape: (racket, wanted) => known(racket.shape, (shape) => shape == wanted),
    balance: (racket, wanted) => known(racket.balance, (balance) => balance == wanted),
    year: (racket, wanted) => known(racket.year, (year) => year == wanted),
    weight: (racket, wanted) => {
      const [low, high] = wanted.split("-").map(Number);
      return known(racket.grams, (grams) => grams >= low && grams < high + 1);
    },
    stock: (racket, wanted) => Boolean(wanted == "confirmed" ? racket.inStock : racket.amount),
    min: (racket, wanted) => racket.amount >= wanted,
    max: (racket, wanted) => racket.amount <= wanted,
  };
  const LAST = Number.MAX_SAFE_INTEGER;
  const by = (key) => (a, b) => key(a) - key(b);
  const orders = {
    price: by((racket) => racket.amount ?? LAST),
    "-price": by((racket) => -(racket.amount ?? 0)),
    saving: by((racket) => (racket.amount ? -(racket.saving ?? 0) : LAST)),
    year: by((racket) => -(racket.year ?? 0)),
    name: (a, b) => a.title.localeCompare(b.title, "en", { numeric: true }),
  };

  function card(racket) {
    const item = byId("card").content.firstElementChild.cloneNode(true);
    for (const slot of item.querySelectorAll("[data-slot]")) slot.textContent = racket[slot.dataset.slot] ?? "";
    item.querySelector("a").href = racket.url;
    item.querySelector(".photo").append(...photoOf(racket));
    const box = item.querySelector("input");
    box.ariaLabel = say(words.pick_racket, { racket: racket.title });
    box.checked = chosen.has(racket);
    box.onchange = () => {
      if (box.checked) chosen.add(racket);
      else chosen.delete(racket);
      remember();
    };
    return item;
  }

  function remember() {
    const picks = [...chosen].map((racket) => ["r", racket.slug]);
    const filled = fields.filter((field) => field.value).map((field) => [field.name, field.value]);
    const query = String(new URLSearchParams([...filled, ...picks, ...(shown > PAGE ? [["shown", shown]] : [])]));
    history.replaceState(null, "", location.pathname + (query && `?${query}`) + location.hash);
    const tray = byId("tray");
    tray.hidden = !chosen.size;
    tray.querySelector("span").textContent = say(words.picked, { n: chosen.size });
    tray.querySelector("a").search = new URLSearchParams(picks);
    for (const box of byId("results").querySelectorAll("input")) {
      box.disabled = !box.checked && chosen.size == MOST_COMPARED;
    }
  }

  function show() {
    const { found, isNear } = search(catalogue.rackets, form.elements.q.value);
    const filters = fields.filter((field) => field.value && tests[field.name]);
    const matches = [];
    const unknown = new Set();
    let unknownCount = 0;
    for (const racket of found) {
      const results = filters.map((field) => tests[field.name](racket, field.value));
      if (results.every(Boolean)) matches.push(racket);
      else if (!results.includes(false)) {
        unknownCount++;
        results.forEach((result, n) => result || unknown.add(filters[n].previousElementSibling.textContent.toLowerCase()));
      }
    }
    matches.sort(orders[form.elements.sort.value] ?? (() => 0));

    byId("results").replaceChildren(...matches.slice(0, shown).map(card));
    byId("count").textContent = say(words.found, { n: matches.length.toLocaleString("en") });
    byId("remark").textContent = [
      catalogue.rackets.length && !matches.length && words.nothing,
      isNear && matches.length && words.near,
      unknownCount && say(words.unknown, { n: unknownCount, attributes: [...unknown].join(words.or) }),
    ].filter(Boolean).join(" ");
    byId("more").hidden = matches.length <= shown;
    form.querySelector("summary span").textContent = filters.length || "";
    form.querySelector("[type=reset]").hidden = !fields.some((field) => field.value);
    remember();
  }

  form.oninput = () => {
    shown = PAGE;
    show();
  };
  form.onreset = (event) => {
    event.preventDefault();
    for (const field of fields) field.value = "";
    form.elements.q.focus();
    form.oninput();
  };
  byId("more").onclick = () => {
    const firstNew = shown;
    shown += PAGE;
    show();
    byId("results").children[firstNew].querySelector("a").focus();
  };
  show();
})();
