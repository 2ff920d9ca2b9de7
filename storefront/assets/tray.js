// The tray at the foot of the screen: the picks for comparing, and any trouble with storing them.
{
  const tray = document.getElementById("tray");
  const { words } = keeping;
  // The comparison is itself the list of picks.
  const isComparing = document.getElementById("compare");

  const button = (text, onclick, properties) => make("button", { type: "button", onclick, ...properties }, text);
  const trouble = make("p", { role: "alert" });
  const dismiss = button(words.dismiss, () => {
    // Storing what could be read ends the damage.
    if (keeping.trouble == "damaged") {
      for (const name of ["saved", "picks"]) keeping.change(name, (list) => list);
      if (keeping.trouble == "damaged") keeping.trouble = null;
    }
    dismissed = keeping.trouble;
    keeping.hasLost = false;
    keeping.tell();
  });
  const notice = make("div", { className: "message" }, trouble, dismiss);
  const linkNote = make("div", { className: "message" },
    make("p", {}, words.linked),
    button(words.own, () => leaveLink(keeping.picks)),
    button(words.adopt, () => leaveLink(keeping.linked)));
  const list = make("ul", { id: "picks" });
  const count = make("span", { role: "status" });
  const opener = button("", () => open(opener.ariaExpanded != "true"), { className: "opener", ariaExpanded: false });
  opener.setAttribute("aria-controls", list.id);
  const compare = make("a", { className: "button primary", rel: "nofollow" }, words.compare);
  const bar = make("div", { className: "picked" }, opener, count, list, compare);
  tray.append(notice, linkNote, bar);
  let dismissed, drawn;

  const open = (isOpen) => (opener.ariaExpanded = isOpen);
  const query = (picks) => picks.map(({ slug }) => ["r", slug]);

  function leaveLink(picks) {
    keeping.linked = null;
    keeping.change("picks", () => picks);
    compare.focus();
  }

  function item({ slug, title }, at) {
    const remove = () => {
      keeping.pick((picks) => picks.filter((pick) => pick.slug != slug));
      const buttons = list.querySelectorAll("button");
      (buttons[at] ?? buttons[at - 1])?.focus();
    };
    return make("li", {},
      make("a", { href: racketAddress(slug), title }, title),
      button("×", remove, { ariaLabel: say(words.remove_racket, { racket: title }) }));
  }

  // The finder's address names only picks that are not the reader's own.
  function showInAddress() {
    const address = new URL(location);
    if (!address.searchParams.has("r")) return;
    address.searchParams.delete("r");
    for (const pair of query(keeping.linked ?? [])) address.searchParams.append(...pair);
    history.replaceState(history.state, "", address);
  }

  function draw() {
    const picks = keeping.shown();
    const message = (keeping.trouble != dismissed && words[keeping.trouble]) || (keeping.hasLost && !isComparing && words.lost) || "";
    notice.hidden = !message;
    linkNote.hidden = isComparing || !keeping.linked || !keeping.picks.length;
    bar.hidden = isComparing || !picks.length;
    tray.hidden = notice.hidden && linkNote.hidden && bar.hidden;
    if (trouble.textContent != message) trouble.textContent = message;
    if (bar.hidden) open(false);
    if (!isComparing && "linked" in tray.dataset) showInAddress();
    // Drawing the same picks again would take the focus from one of them.
    if (drawn == (drawn = JSON.stringify(picks))) return;
    opener.textContent = count.textContent = say(words.picked, { n: picks.length, most: keeping.most });
    list.replaceChildren(...picks.map(item));
    compare.href = `${pageAddress("compare/")}?${new URLSearchParams(query(picks))}`;
  }

  // The page ends above the tray, and scrolls whatever has the focus clear of it.
  function uncoverFocus() {
    const focused = document.activeElement;
    if (tray.hidden || tray.contains(focused) || focused == document.body) return;
    const { top, bottom } = focused.getBoundingClientRect();
    const covered = bottom + 8 - tray.getBoundingClientRect().top;
    if (covered > 0 && top < innerHeight) scrollBy(0, covered);
  }
  new ResizeObserver(() => {
    document.documentElement.style.setProperty("--tray", `${tray.offsetHeight}px`);
    uncoverFocus();
  }).observe(tray);

  for (const type of ["focusin", "click"]) {
    addEventListener(type, (event) => event.composedPath().includes(tray) || open(false));
  }
  tray.onkeydown = ({ key }) => {
    if (key != "Escape") return;
    open(false);
    opener.focus();
  };
  document.addEventListener("kept", draw);
  draw();
}
