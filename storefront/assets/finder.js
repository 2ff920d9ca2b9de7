// The finder's form and results. The address holds the form, so a link or the Back button keeps it.
(async () => {
  const PAGE = 24, CARDS_AT_ONCE = 3, CARDS_PER_FRAME = 6;
  // So many milliseconds without a key are a pause in typing.
  const PAUSE = 250;
  const byId = (id) => document.getElementById(id);
  const form = byId("finder"), results = byId("results");
  const { q: box, sort } = form.elements;
  const words = JSON.parse(form.dataset.words);
  const fields = [...form.elements].filter((field) => field.name);
  const start = new URLSearchParams(location.search);
  // A guide may link to a range of weights that the field does not offer.
  const band = start.get("weight");
  if (/^\d{1,3}-\d{1,3}$/.test(band) && ![...form.elements.weight.options].some((option) => option.value == band)) {
    form.elements.weight.add(new Option(gramsInWords(band), band));
  }
  for (const field of fields) {
    // The reader may have typed before this script ran.
    if (start.has(field.name)) field.value = start.get(field.name);
    if (field.selectedIndex < 0) field.selectedIndex = 0;
  }
  // On a phone, this puts away the keyboard that covers the results.
  form.onsubmit = (event) => {
    event.preventDefault();
    if (matchMedia("(pointer: coarse)").matches) box.blur();
  };
  byId("filters").open = matchMedia("(min-width: 52rem)").matches;
  let shown = Math.max(PAGE, Number(start.get("shown")) || 0);

  // Cards are kept by address, beginning with those that came with the page.
  const cards = new Map([...results.children].map((card) => [card.querySelector("h3 a").getAttribute("href"), card]));
  function wait() {
    form.classList.add("is-used");
    results.replaceChildren();
    results.ariaBusy = true;
    byId("count").textContent = "";
    byId("remark").textContent = words.loading;
  }
  form.oninput = wait;
  if (fields.some((field) => field.value)) wait();
  const search = await loadSearch().catch(() => null);
  if (!search) {
    form.oninput = results.ariaBusy = null;
    byId("remark").textContent = words.failed;
    return;
  }

  const LAST = Number.MAX_SAFE_INTEGER;
  const by = (key) => (a, b) => key(a) - key(b);
  const alphabet = new Intl.Collator(SITE.language, { numeric: true });
  const orders = {
    price: by((racket) => racket.amount ?? LAST),
    "-price": by((racket) => -(racket.amount ?? 0)),
    saving: by((racket) => (racket.amount ? -(racket.saving ?? 0) : LAST)),
    year: by((racket) => -(racket.year ?? 0)),
    name: (a, b) => alphabet.compare(a.title, b.title),
  };
  const either = new Intl.ListFormat(SITE.language, { type: "disjunction" });
  const usualOrder = sort.options[0].text;
  const labelOf = (name) => form.elements[name].previousElementSibling.textContent;

  function card(racket) {
    const address = racketAddress(racket.slug);
    if (cards.has(address)) return cards.get(address);
    const item = byId("card").content.firstElementChild.cloneNode(true);
    for (const slot of item.querySelectorAll("[data-slot]")) slot.textContent = racket[slot.dataset.slot] ?? "";
    item.querySelector("h3 a").href = address;
    item.addPhoto = async () => {
      item.addPhoto = null;
      const src = await search.photoOf(racket);
      if (src) item.querySelector(".photo").append(make("img", { loading: "lazy", alt: "", src }));
    };
    cards.set(address, item);
    return item;
  }

  // Laying out cards is most of a key's cost. So those that stay are left alone, and while
  // the buyer types, new ones past the first few are filled in later: those out of sight, at a pause.
  function place(wanted, isTyping) {
    const staying = new Set(wanted);
    for (const item of [...results.children]) if (!staying.has(item)) item.remove();
    let next = results.firstElementChild;
    wanted.forEach((item, at) => {
      const isWaiting = item != next || item.classList.contains("later");
      item.classList.toggle("later", Boolean(isTyping) && isWaiting && at >= CARDS_AT_ONCE);
      if (item == next) next = item.nextElementSibling;
      else results.insertBefore(item, next);
    });
    const pauseEnds = performance.now() + PAUSE;
    const fillIn = () => {
      const isDue = (item) => performance.now() > pauseEnds || item.getBoundingClientRect().top < innerHeight;
      const waiting = [...results.querySelectorAll(".later")].slice(0, CARDS_PER_FRAME);
      for (const item of waiting.filter(isDue)) item.classList.remove("later");
      if (waiting.length) place.timer = setTimeout(fillIn, 40);
    };
    clearTimeout(place.timer);
    cancelAnimationFrame(place.frame);
    place.frame = requestAnimationFrame(() => (place.timer = setTimeout(fillIn, 20)));
  }

  // Photos, and the controls that save and pick, wait for a pause: the next key may take the cards away.
  function finishCards(isTyping) {
    clearTimeout(finishCards.timer);
    const announce = () => document.dispatchEvent(new Event("cards"));
    if (!isTyping) announce();
    finishCards.timer = setTimeout(() => {
      for (const item of results.children) item.addPhoto?.();
      if (isTyping) announce();
    }, isTyping ? PAUSE : 50);
  }

  // Setting a text again, even to what it was, has it laid out again.
  function write(element, text) {
    if (element.textContent != text) element.textContent = text;
  }

  function inWords(filters) {
    const { min, max, weight } = filters;
    const amount = (value) => money(value, value % 1 ? 2 : 0);
    if (min != null || max != null) {
      return say(min == null ? words.up_to : max == null ? words.from : words.between, { min: amount(min), max: amount(max) });
    }
    const [[name, value]] = Object.entries(filters);
    const option = [...form.elements[name].options].find((option) => option.value == value);
    return say(words.filter, { name: labelOf(name), value: option?.text ?? (weight ? gramsInWords(weight) : value) });
  }

  function gramsInWords(weight) {
    const [low, high] = weight.split("-");
    return say(low == 0 ? words.grams_up_to : high == 999 ? words.grams_from : words.grams, { low, high });
  }

  // Sets some fields, as a button that is about to disappear asks.
  function change(values) {
    for (const [name, value] of Object.entries(values)) form.elements[name].value = value;
    form.oninput();
    byId("count").focus({ preventScroll: true });
  }

  function showWishes({ wishes, offers }) {
    const button = (properties, values, text) =>
      make("li", {}, make("button", { type: "button", onclick: () => change(values), ...properties }, text));
    byId("wishes").replaceChildren(
      ...wishes.map(({ filters, rest }) => {
        const filter = inWords(filters);
        return button({ className: "wish", ariaLabel: say(words.undo, { filter }) }, { q: rest }, filter);
      }),
      ...offers.map(({ filters, rest }) =>
        button({ className: "plain" }, { q: rest, ...filters }, say(words.offer, { filter: inWords(filters) }))),
    );
  }

  function remarkOn({ rackets, unknownWords, isPartial, hasTypo, unknownCount, unknownNames, dropped, passedOver }) {
    const attributes = () => either.format(unknownNames.map((name) => labelOf(name).toLowerCase()));
    const quoted = (some) => either.format(some.map((word) => say(words.quoted, { word })));
    const remarks = rackets.length
      ? [
        isPartial ? words.partial : hasTypo && words.near,
        unknownWords.length && say(words.ignored, { words: quoted(unknownWords) }),
        passedOver.length && say(words.passed_over, { words: quoted(passedOver) }),
        dropped.length && say(words.dropped, { filters: quoted(dropped.map((wish) => inWords(wish.filters))) }),
      ]
      : [search.rackets.length && words.nothing];
    return [...remarks, unknownCount && say(words.unknown, { n: unknownCount, attributes: attributes() })].filter(Boolean).join(" ");
  }

  function remember() {
    clearTimeout(remember.timer);
    // Picks for comparing are not the finder's, and stay as they are.
    const picks = new URLSearchParams(location.search).getAll("r").map((slug) => ["r", slug]);
    const query = String(new URLSearchParams([...filledIn(), ...picks, ...(shown > PAGE ? [["shown", shown]] : [])]));
    history.replaceState(null, "", location.pathname + (query && `?${query}`) + location.hash);
    for (const link of document.querySelectorAll(".languages a")) link.search = query;
  }

  // A field shows what a word of the query has set. `wished` gives that word's wish, by field.
  const wished = new Map();
  function showInFields(wishes, chosen) {
    const byHand = new Set(chosen.map(([name]) => name));
    for (const field of wished.keys()) field.value = "";
    wished.clear();
    for (const wish of wishes) {
      for (const [name, value] of Object.entries(wish.filters)) {
        const field = form.elements[name];
        if (byHand.has(name)) continue;
        field.value = value;
        if (field.selectedIndex < 0) field.selectedIndex = 0;
        wished.set(field, wish);
      }
    }
  }

  function filledIn() {
    return fields.filter((field) => field.value && !wished.has(field)).map((field) => [field.name, field.value]);
  }

  // `typing` is the event, if the box's text has just changed.
  function draw(typing) {
    const filled = filledIn();
    const chosen = filled.filter(([name]) => name != "q");
    const answer = search.find(box.value, Object.fromEntries(chosen));
    const { rackets, filters, childrenLeftOut } = answer;
    if (orders[filters.sort]) rackets.sort(orders[filters.sort]);

    place(rackets.slice(0, shown).map(card), typing);
    results.ariaBusy = null;
    write(byId("count"), say(words.found, { n: rackets.length }));
    write(byId("remark"), remarkOn(answer));
    showWishes(answer);
    showInFields(answer.wishes, chosen);
    byId("children").hidden = !childrenLeftOut;
    write(byId("children").firstElementChild, say(words.children, { n: childrenLeftOut }));
    byId("more").hidden = rackets.length <= shown;
    write(sort.options[0], answer.isRanked ? words.best_match : usualOrder);
    write(form.querySelector("summary span"), String(Object.keys(filters).filter((name) => name != "sort").length || ""));
    form.querySelector("[type=reset]").hidden = !filled.length;
    // Changing the address is slow, and Safari refuses to do it at every key.
    clearTimeout(remember.timer);
    const isOneKey = typing && box.value && (typing.data?.length == 1 || typing.inputType == "deleteContentBackward");
    if (isOneKey) remember.timer = setTimeout(remember, PAUSE);
    else remember();
    finishCards(typing);
  }

  function show(typing) {
    const preparing = search.prepare(box.value);
    if (!preparing) return draw(typing);
    wait();
    preparing.then(() => draw());
  }

  form.oninput = (event) => {
    // A field that is changed by hand takes over from its word.
    const wish = wished.get(event?.target);
    if (wish) box.value = wish.rest;
    for (const [field, its] of wished) if (its == wish) wished.delete(field);
    const typing = event?.target == box && event;
    if (typing) form.classList.add("is-used");
    shown = PAGE;
    show(typing);
  };
  box.onchange = remember;
  form.onreset = (event) => {
    event.preventDefault();
    for (const field of fields) field.value = "";
    box.focus();
    form.oninput();
  };
  byId("children").lastElementChild.onclick = () => change({ for: "children" });
  byId("more").onclick = () => {
    const firstNew = shown;
    shown += PAGE;
    draw();
    results.children[firstNew].querySelector("a").focus();
  };
  show();
  // The first search is the slowest, so one is run before the first key.
  setTimeout(() => ["a", "racket control xyzzy"].forEach((text) => search.find(text)), 50);
})();
