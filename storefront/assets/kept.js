// What is needed once a racket is saved or picked: following it when it moves, and its target price.
{
  const fetchJson = async (address) => (await fetch(address, { cache: "no-cache" })).json();

  // The tray's words come with the slugs that have moved, as most pages need neither.
  const movedSlugs = fetchJson(pageAddress("kept.json")).then(({ moved, words }) => {
    Object.assign(keeping.words, words);
    return new Set(moved);
  });

  let loading;
  // Gives `find(slug)`, which also knows a racket by the slugs that it once had.
  keeping.loadRackets = () =>
    (loading ??= Promise.all([fetchJson(pageAddress("rackets.json")), movedSlugs]).then(([{ rackets, moved, asOf }]) => {
      for (const racket of rackets) {
        racket.title = [racket.brand, racket.name, racket.year].filter(Boolean).join(" ");
        const { shop, retailer, shipping } = racket.offer ?? {};
        racket.seen = { asOf, availability: racket.availability, amount: racket.amount, shipping, shop, retailer };
      }
      const bySlug = new Map(rackets.map((racket) => [racket.slug, racket]));
      return (slug) => bySlug.get(slug) ?? bySlug.get(moved[`rackets/${slug}/`]?.split("/")[1]);
    }));

  // Entries under today's slugs and titles. Of two that were merged, the survivor's has the say.
  function renamed(entries, find) {
    const bySlug = new Map();
    for (const entry of entries) {
      // A rollback of the site can take a new slug away again.
      const racket = find(entry.slug) ?? find(entry.formerSlug);
      const { slug, title } = racket ?? entry;
      const twin = bySlug.get(slug);
      const joined = entry.slug == slug ? { ...twin, ...entry } : { ...entry, formerSlug: entry.slug, ...twin };
      bySlug.set(slug, { ...joined, slug, title, language: SITE.language, seen: joined.seen ?? racket?.seen ?? {} });
    }
    return [...bySlug.values()];
  }

  function resolveLink(find) {
    const slugs = (entries) => String(entries.map((entry) => entry.slug).sort());
    const named = renamed(keeping.linked, find);
    if (slugs(named) == slugs(keeping.picks)) {
      keeping.linked = null;
      return keeping.change("picks", () => named);
    }
    const known = named.filter((entry) => find(entry.slug));
    keeping.hasLost = known.length < named.length;
    keeping.linked = known.slice(0, keeping.most);
    // A link to the finder carries picks, which a reader who has none can take at no loss.
    if (!keeping.picks.length && document.forms.finder) keeping.pick((picks) => picks);
    else keeping.tell();
  }

  let isLinkResolved = !keeping.linked;
  async function follow() {
    const entries = [...keeping.saved, ...keeping.picks];
    const isComplete = isLinkResolved && entries.every((entry) => entry.language == SITE.language) && keeping.saved.every((entry) => entry.seen);
    if (isComplete && !loading) {
      const moved = await movedSlugs;
      if (!entries.some((entry) => moved.has(entry.slug))) return;
    }
    const find = await keeping.loadRackets();
    for (const name of ["saved", "picks"]) {
      const isCurrent = JSON.stringify(renamed(keeping[name], find)) == JSON.stringify(keeping[name]);
      if (!isCurrent) keeping.change(name, (list) => renamed(list, find));
    }
    if (!isLinkResolved && keeping.linked) resolveLink(find);
    isLinkResolved = true;
  }
  // Without the list of rackets, what is stored is shown as it is.
  keeping.follow = () => follow().catch(() => {});

  // "99,95", "99.95", "1.299,95" and "€ 100" are amounts. Three digits after a mark are thousands.
  function amountOf(text) {
    const figure = text.replace(/[\s\p{Sc}]|eur(?:os?)?/giu, "");
    const [, whole, cents] = figure.match(/^(\d{1,7}|[1-9]\d{0,2}[.,]\d{3})(?:[.,'’](\d{0,2}))?$/) ?? [];
    return Number(`${whole?.replace(/\D/, "")}.${cents ?? 0}`);
  }

  keeping.targetOf = (entry) => (Number.isFinite(entry?.target) && entry.target > 0 ? entry.target : undefined);
  keeping.showTarget = (form, entry) => {
    const target = keeping.targetOf(entry);
    form.querySelector("input").value = target ? number(target, target % 1 ? 2 : 0) : "";
  };

  // Setting a target saves the racket, and an empty box takes the target away.
  keeping.setTarget = (form) => {
    const words = JSON.parse(form.closest("[data-words]").dataset.words);
    const [input, status] = form.querySelectorAll("input, p");
    const target = input.value.trim() ? amountOf(input.value) : undefined;
    const isWrong = target !== undefined && !(target > 0);
    input.ariaInvalid = isWrong;
    status.className = isWrong ? "warn" : "";
    if (isWrong) {
      status.textContent = say(words.not_a_price, { example: number(99.95, 2) });
      return;
    }
    const fresh = keeping.entryOf(form.closest("#keep, li").querySelector("[data-slug]"));
    const isIt = (entry) => entry.slug == fresh.slug;
    keeping.change("saved", (saved) =>
      (saved.some(isIt) ? saved : [...saved, fresh]).map((entry) => (isIt(entry) ? { ...entry, target } : entry)));
    const said = target ? say(words.saved_with_target, { price: money(target) }) : words.saved;
    status.textContent = keeping.trouble == "refused" ? "" : said;
  };

  // The form on a racket's page follows what is stored, which another tab may change.
  const panel = document.getElementById("keep");
  let shownEntry;
  function showPanel() {
    const form = panel.querySelector("form");
    const entry = keeping.saved.find(({ slug }) => slug == panel.firstElementChild.dataset.slug);
    if (entry?.target !== shownEntry?.target) keeping.showTarget(form, entry);
    if (shownEntry && !entry) form.querySelector("p").textContent = "";
    shownEntry = entry;
  }

  function show() {
    if (panel) showPanel();
    document.querySelector("[data-page=saved]").dataset.count = keeping.saved.length || "";
  }
  show();
  document.addEventListener("kept", () => {
    show();
    // A card does not state the shipping, so a racket that is saved from one is looked up.
    if (keeping.saved.some((entry) => !entry.seen)) keeping.follow();
  });

  const followed = keeping.follow();
  Promise.all([loadAsset("tray.css"), movedSlugs, keeping.linked && followed]).then(() => loadAsset("tray.js")).catch(() => {});
}
