// The list under the header's box. The focus stays in the box, and the arrows mark an option.
{
  const MOST = 6;
  const list = document.getElementById("suggestions");
  const form = list.closest("form"), box = form.elements.q;
  const words = JSON.parse(form.dataset.words);
  const status = make("p", { className: "unseen", ariaLive: "polite" });
  form.append(status);
  let marked = -1;

  const mark = (at) => {
    marked = at;
    [...list.children].forEach((option, n) => (option.ariaSelected = n == at));
    if (at < 0) return box.removeAttribute("aria-activedescendant");
    box.setAttribute("aria-activedescendant", list.children[at].id);
    list.children[at].scrollIntoView({ block: "nearest" });
  };

  const show = (options, remark = "") => {
    options.forEach((option, n) => Object.assign(option, { id: `suggestion-${n}`, role: "option" }));
    list.replaceChildren(...options);
    list.hidden = !options.length;
    box.ariaExpanded = !list.hidden;
    status.textContent = remark;
    mark(-1);
  };

  const suggest = async () => {
    const search = await loadSearch().catch(() => null);
    await search?.prepare(box.value);
    const answer = document.activeElement == box && search?.find(box.value);
    if (!answer?.isAsked) return show([]);
    const options = answer.rackets.slice(0, MOST).map(({ slug, title, price }) =>
      make("li", { onclick: () => location.assign(racketAddress(slug)) }, make("span", {}, title), " ", make("b", {}, price ?? "")));
    const n = answer.rackets.length;
    const remark = n ? say(answer.isPartial || answer.unknownWords.length ? words.partial : words.all, { n }) : words.none;
    show([...options, make("li", { className: "all", onclick: () => form.requestSubmit() }, remark)], remark);
  };

  box.onkeydown = (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key], stops = list.children.length + 1;
    if (step && list.hidden) suggest();
    // The box itself is a stop between the last option and the first.
    else if (step) mark(((marked + 1 + step + stops) % stops) - 1);
    else if (event.key == "Enter" && marked >= 0) list.children[marked].click();
    else if (event.key == "Escape" && !list.hidden) show([]);
    else return;
    event.preventDefault();
  };
  box.oninput = box.onfocus = suggest;
  box.onblur = () => show([]);
  // A press would take the focus from the box, and close the list before the click.
  list.onmousedown = (event) => event.preventDefault();
  suggest();
}
