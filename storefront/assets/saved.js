// The saved rackets, each with today's price and what has moved since the last visit.
(async () => {
  const byId = (id) => document.getElementById(id);
  const page = byId("saved"), list = page.querySelector("ul");
  const words = JSON.parse(page.dataset.words);
  const availability = JSON.parse(page.dataset.availability);
  const isOld = document.body.classList.contains("is-old");

  let find = () => {}, hasFailed = false;
  try {
    await loadAsset("kept.js");
    find = await keeping.loadRackets();
    await keeping.follow();
  } catch {
    hasFailed = true;
  }

  const tag = (text, tone = "") => make("b", { className: `tag ${tone}` }, text);
  // Good news is not coloured as such once the prices are old.
  const good = isOld ? "" : "good";

  function earlier(was) {
    if (!was?.amount) return "";
    const price = money(was.amount + (was.shipping ?? 0));
    return say(was.shipping ? words.was_with_shipping : words.was, { day: day(was.asOf), price, shop: was.shop });
  }

  function moveInWords({ kind, was, amount, basis }, racket) {
    const since = was && { day: day(was.asOf), shop: was.shop };
    switch (kind) {
      case "down":
      case "up":
        return [tag(say(words[kind][basis], { amount: money(amount) }), kind == "up" ? "warn" : good), earlier(was)];
      case "same":
        return ["", say(words.same[basis], since)];
      case "back":
        return [tag(words.back, good), say(words.was_off_sale, since)];
      case "confirmed":
        return [tag(words.confirmed), say(words.was_unconfirmed, since)];
      case "hidden":
        return [tag(say(words.hidden, since)), earlier(was)];
      case "no_price":
        return ["", `${availability[racket.availability].detail} ${earlier(was)}`];
      default:
        return ["", words.new];
    }
  }

  function news(entry, racket) {
    if (!racket) return hasFailed ? [] : [make("p", {}, words.withdrawn)];
    const move = moves.sinceLastVisit(entry, racket);
    const [headline, detail] = moveInWords(move, racket);
    const target = keeping.targetOf(entry), progress = moves.towardsTarget(target, racket.seen);
    const said = progress && say(words.target[progress.kind], { price: money(target), amount: money(progress.amount ?? 0) });
    return [
      make("p", { className: "tags" },
        isOld && racket.amount ? tag(say(words.old, { day: day(racket.seen.asOf) }), "warn") : "",
        progress && !progress.amount ? tag(said, isOld ? "" : "ball") : "",
        headline),
      make("p", {}, detail),
      progress?.amount ? make("p", {}, said) : "",
    ];
  }

  function price(racket) {
    if (!racket?.offer) return racket ? [make("b", { className: "absent" }, racket.where)] : [];
    return [
      make("b", {}, racket.price), " ", make("small", {}, racket.where),
      make("small", { className: "terms" }, offerParts.stock(racket), " · ", offerParts.shipping(racket)),
    ];
  }

  function remove(slug) {
    const entry = keeping.saved.find((other) => other.slug == slug);
    const without = (saved) => saved.filter((other) => other.slug != slug);
    keeping.change("saved", without);
    const [note, undo] = byId("removed").children;
    byId("removed").hidden = false;
    note.textContent = say(words.removed, { racket: entry.title });
    undo.onclick = () => {
      keeping.change("saved", (saved) => [...without(saved), entry]);
      byId("removed").hidden = true;
      rows.get(slug).querySelector("a").focus();
    };
    undo.focus();
  }

  function row({ slug, title }) {
    const racket = find(slug), named = { racket: title };
    const form = byId("target").content.firstElementChild.cloneNode(true);
    const [input, set] = form.elements;
    input.ariaLabel = `${input.parentElement.textContent.trim()}: ${title}`;
    set.ariaLabel = `${set.textContent}: ${title}`;
    input.onchange = () => form.requestSubmit();
    const box = make("input", { type: "checkbox", ariaLabel: say(keeping.words.pick_racket, named) });
    const controls = make("div", { className: "keep" },
      make("label", { hidden: !racket }, box, keeping.words.pick),
      make("button", { className: "remove", ariaLabel: say(words.remove_racket, named), onclick: () => remove(slug) }, words.remove));
    Object.assign(controls.dataset, { slug, title });
    return make("li", { className: "panel" },
      offerParts.photo(racket ?? {}),
      make("div", { className: "about" },
        make("h2", {}, make("a", { href: racketAddress(slug) }, title)),
        make("p", { className: "today" }, ...price(racket))),
      make("div", { className: "news" }),
      racket?.offer ? make("p", { className: "buy" }, offerParts.shopButton(racket)) : "",
      racket ? form : "",
      controls);
  }

  const hasNews = (entry) => Boolean(find(entry.slug) && moves.sinceLastVisit(entry, find(entry.slug)).isNews);
  const isReached = (entry) => Boolean(moves.towardsTarget(keeping.targetOf(entry), find(entry.slug)?.seen ?? {})?.kind.startsWith("reached"));

  function summary(saved) {
    if (hasFailed) return words.failed;
    const n = saved.filter(hasNews).length;
    if (n) return say(words.news, { n });
    return saved.some((entry) => entry.before) && !isOld ? words.no_news : "";
  }

  // A row stays in its place while the page is open, so that nothing moves under the reader's hand.
  const rows = new Map();
  function show() {
    const rank = (entry) => 2 * isReached(entry) + hasNews(entry);
    const saved = [...keeping.saved].reverse().sort((a, b) => rank(b) - rank(a));
    const slugs = new Set(saved.map((entry) => entry.slug));
    for (const [slug, item] of rows) item.hidden = !slugs.has(slug);
    for (const entry of saved) {
      if (!rows.has(entry.slug)) rows.set(entry.slug, list.appendChild(row(entry)));
      const item = rows.get(entry.slug), form = item.querySelector("form");
      item.querySelector(".news").replaceChildren(...news(entry, find(entry.slug)));
      if (form && item.target !== entry.target) keeping.showTarget(form, entry);
      item.target = entry.target;
    }
    byId("none").hidden = saved.length;
    const text = saved.length ? summary(saved) : "";
    if (byId("summary").textContent != text) byId("summary").textContent = text;
    document.dispatchEvent(new Event("cards"));
  }

  const visited = (saved) => saved.map((entry) => (find(entry.slug) ? moves.afterVisit(entry, find(entry.slug)) : entry));
  if (visited(keeping.saved).some((entry, at) => entry != keeping.saved[at])) keeping.change("saved", visited);
  document.addEventListener("kept", show);
  show();
})();
