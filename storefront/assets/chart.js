// Lets a pointer or the arrow keys read any day off the chart, whose paths are in days and cents.
for (const chart of document.querySelectorAll("[data-chart]")) {
  const words = JSON.parse(chart.dataset.chart);
  const plot = chart.querySelector(".plot");
  const legend = chart.querySelector(".legend");
  const lines = [...plot.querySelectorAll("[data-shop]")];

  const shops = lines.map((line, index) => {
    const prices = [];
    for (const path of line.querySelectorAll("path:not(.dots, .links)")) {
      const note = words[path.classList[0]];
      let day, cents;
      for (const [, step, a, b] of path.getAttribute("d").matchAll(/([Mhv])(-?\d+) ?(\d*)/g)) {
        if (step == "M") [day, cents] = [+a, +b];
        else if (step == "v") cents += +a;
        else {
          const text = money(cents / 100) + (note ? `, ${note}` : "");
          for (const end = day + +a; day < end; day++) prices[day] = text;
        }
      }
    }

    // Lines at one price hide each other, so a shop's button shows its line alone.
    const item = legend.children[index];
    const button = make("button", { ariaPressed: "false" });
    button.append(item.textContent, " ", make("b"));
    item.replaceChildren(button);
    button.onclick = () => {
      const alone = button.ariaPressed == "false";
      lines.forEach((other, n) => {
        other.classList.toggle("faint", alone && other != line);
        shops[n].button.ariaPressed = alone && other == line;
      });
    };
    return { prices, button };
  });

  const slider = make("input", { type: "range", max: words.days - 1, ariaLabel: words.slider });
  const reading = make("p", { className: "reading" });
  const show = (index) => {
    slider.value = index;
    reading.textContent = day(Date.parse(words.first) + slider.value * 864e5);
    for (const shop of shops) shop.button.lastChild.textContent = shop.prices[slider.value] ?? words.none;
    slider.ariaValueText = `${reading.textContent}: ${shops.map((shop) => shop.button.textContent).join("; ")}`;
  };
  slider.style.paddingInline = `${50 / words.days}%`;
  slider.oninput = () => show(slider.value);
  plot.onpointermove = plot.onpointerdown = (event) => {
    const box = plot.getBoundingClientRect();
    show(Math.floor(((event.clientX - box.left) / box.width) * words.days));
  };
  plot.append(slider);
  legend.before(reading);
  show(Math.max(...shops.map((shop) => shop.prices.length)) - 1);
}
