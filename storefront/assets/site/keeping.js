// The reader's saved rackets and picks, and the controls for them on cards. Every page loads this,
// so whatever can wait until something is kept is in kept.js.
const keeping = { saved: [], picks: [], most: 4 };
{
  const tray = document.getElementById("tray");
  const words = (keeping.words = JSON.parse(tray.dataset.words));
  // Languages share a root. Another site on this host has another.
  const key = (name) => `padelscout:${new URL(SITE.root, location).pathname}:${name}`;
  const isSound = (entry) => typeof entry?.title == "string" && /^[\w-]+$/.test(entry.slug ?? "");

  const read = (name) => {
    let text, list;
    try {
      text = localStorage.getItem(key(name));
    } catch {
      keeping.trouble = "refused";
    }
    // What could not be stored lasts as long as the page.
    if (keeping.trouble == "refused") return;
    try {
      list = JSON.parse(text ?? "[]");
      keeping[name] = list.filter(isSound);
      if (!list.every(isSound)) keeping.trouble = "damaged";
    } catch {
      keeping[name] = [];
      keeping.trouble = "damaged";
    }
  };

  const load = () => loadAsset("kept.js").catch(() => {});
  const tell = (keeping.tell = () => {
    document.dispatchEvent(new Event("kept"));
    if (keeping.saved[0] || keeping.shown()[0] || keeping.trouble == "damaged") load();
  });

  // Reads first, as another tab may have changed the list.
  keeping.change = (name, edit) => {
    read(name);
    keeping[name] = edit(keeping[name]);
    try {
      localStorage.setItem(key(name), JSON.stringify(keeping[name]));
    } catch {
      keeping.trouble = "refused";
    }
    tell();
  };

  // The rackets of a shared link stand in for the reader's own picks, on that page only.
  const linked = new URLSearchParams(location.search).getAll("r");
  if (linked[0] && "linked" in tray.dataset) keeping.linked = linked.map((slug) => ({ slug, title: slug }));
  keeping.shown = () => keeping.linked ?? keeping.picks;
  keeping.pick = (edit) => {
    const { linked } = keeping;
    keeping.linked = linked && keeping.picks[0] && edit(linked);
    if (keeping.linked) tell();
    else keeping.change("picks", (picks) => edit(linked ?? picks));
  };

  const has = (list, slug) => list.some((entry) => entry.slug == slug);
  const mark = () => {
    const picks = keeping.shown();
    for (const controls of document.querySelectorAll(".keep")) {
      const { slug } = controls.dataset;
      const box = controls.querySelector("input");
      box.checked = has(picks, slug);
      box.disabled = !box.checked && picks.length >= keeping.most;
      controls.querySelector(".save")?.setAttribute("aria-pressed", has(keeping.saved, slug));
    }
  };

  const decorate = () => {
    for (const link of document.querySelectorAll(".card h3 a")) {
      const card = link.closest(".card");
      if (card.querySelector(".keep")) continue;
      const racket = link.textContent.trim();
      const controls = make("div", { className: "keep" },
        make("label", {}, make("input", { type: "checkbox", ariaLabel: say(words.pick_racket, { racket }) }), words.pick),
        make("button", { type: "button", className: "save", ariaLabel: say(words.save_racket, { racket }), title: words.save }));
      Object.assign(controls.dataset, { slug: link.href.split("/").at(-2), title: racket });
      card.append(controls);
    }
    mark();
  };

  keeping.entryOf = ({ dataset: { slug, title, seen } }) => ({ slug, title, language: SITE.language, seen: seen && JSON.parse(seen) });

  addEventListener("click", ({ target }) => {
    if (!target.matches?.(".keep :is(input,.save)")) return;
    const entry = keeping.entryOf(target.closest(".keep"));
    const isBox = target.type == "checkbox";
    const isWanted = isBox ? target.checked : target.ariaPressed != "true";
    const edit = (list) => [...list.filter((other) => other.slug != entry.slug), ...(isWanted ? [entry] : [])];
    if (isBox) return keeping.pick(edit);
    keeping.change("saved", edit);
    // A target that was typed first is saved too.
    if (isWanted) target.closest("#keep")?.querySelector("form").requestSubmit();
  });

  addEventListener("submit", (event) => {
    if (!event.target.matches(".target")) return;
    event.preventDefault();
    load().then(() => keeping.setTarget?.(event.target));
  });

  const refresh = () => {
    read("saved");
    read("picks");
    tell();
  };
  document.addEventListener("cards", decorate);
  document.addEventListener("kept", mark);
  addEventListener("storage", refresh);
  addEventListener("pageshow", (event) => event.persisted && refresh());
  refresh();
  decorate();
}
