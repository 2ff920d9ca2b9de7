// The adviser. The page holds the answer to every set of choices, and this shows the one asked for.
{
  const find = (id) => document.getElementById(id);
  const words = JSON.parse(find("adviser").dataset.words);
  const { answers, picks } = JSON.parse(find("answers").textContent);
  const form = find("questions");
  // From the smallest to no limit.
  const budgets = [...form.budget.options];

  const chosen = () => Object.fromEntries(new FormData(form));
  const lookUp = (choices) => (answers[Object.values(choices).join(" ")] ?? []).map((number) => picks[number]);

  function readAddress() {
    const asked = new URLSearchParams(location.search);
    form.reset();
    for (const option of form.querySelectorAll("option")) {
      if (asked.get(option.parentElement.name) == option.value) option.selected = true;
    }
    // A link may name a budget that is not offered. It gets the next one down, or the smallest.
    const limit = Number(asked.get("budget"));
    if (limit > 0) (budgets.findLast((option) => option.value <= limit) ?? budgets[0]).selected = true;
  }

  function drawPick([slug, ...remarks]) {
    const item = document.importNode(find("advised").content.getElementById(`pick-${slug}`), true);
    const facts = item.lastElementChild;
    const groups = [...document.importNode(find("remarks").content, true).children];
    groups.forEach((group, place) => {
      const names = remarks[place].split(" ").filter(Boolean);
      group.lastElementChild.append(...names.map((name) => facts.querySelector(`[data-fact="${name}"]`)));
      group.hidden = !names.length;
    });
    facts.replaceWith(make("div", { className: "remarks" }, ...groups));
    return item;
  }

  function draw() {
    const choices = chosen();
    const found = lookUp(choices);
    const larger = budgets
      .slice(form.budget.selectedIndex + 1)
      .find((option) => lookUp({ ...choices, budget: option.value }).length > found.length);
    const count = found.length ? say(words.found, { n: found.length }) : words.none;
    find("advice").querySelector("[role=status]").textContent =
      found.length == 3 ? words.best : `${count} ${larger ? words.over_budget : words.too_few}`;
    find("results").replaceChildren(...found.map(drawPick));

    const raise = find("raise");
    raise.hidden = !larger;
    if (larger) {
      raise.textContent = larger == budgets.at(-1) ? words.lift : say(words.raise, { amount: money(Number(larger.value), 0) });
      raise.onclick = () => {
        larger.selected = true;
        showResults();
      };
    }
    const compare = find("side-by-side");
    compare.hidden = found.length < 2;
    compare.search = new URLSearchParams(found.map(([slug]) => ["r", slug]));
    for (const link of document.querySelectorAll(".languages a")) link.search = location.search;
    document.dispatchEvent(new Event("cards"));
  }

  function update() {
    history.replaceState(null, "", `?${new URLSearchParams(chosen())}`);
    draw();
  }

  function showResults(event) {
    event?.preventDefault();
    update();
    find("advice-heading").focus({ preventScroll: true });
    find("advice").scrollIntoView();
  }

  function restore() {
    readAddress();
    draw();
  }

  form.addEventListener("change", update);
  form.addEventListener("submit", showResults);
  addEventListener("popstate", restore);
  restore();
}
