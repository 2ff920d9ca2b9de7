// What every script shares. A shop's text only ever becomes text nodes.
const SITE = {
  ...JSON.parse(document.body.dataset.site),
  root: document.body.dataset.root,
  language: document.documentElement.lang,
  version: new URL(document.currentScript.src).search,
};

function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

// Making one of Intl's formats takes far longer than using it.
const FORMATS = {};
function number(value, decimals = 0) {
  const options = { minimumFractionDigits: decimals, useGrouping: "always", numberingSystem: "latn" };
  return (FORMATS[decimals] ??= new Intl.NumberFormat(SITE.language, options)).format(value);
}

function say(entry, values = {}) {
  const text = entry.other ? entry[(FORMATS.plural ??= new Intl.PluralRules(SITE.language)).select(values.n)] ?? entry.other : entry;
  return text.replace(/{(\w+)}/g, (_, name) => (name == "n" && values.n.toFixed ? number(values.n) : values[name]));
}

function money(amount, decimals = 2) {
  return say(SITE.money, { amount: number(amount, decimals) });
}

function day(moment) {
  const date = new Date(moment);
  return say(SITE.day, { day: date.getUTCDate(), month: SITE.months[date.getUTCMonth()], year: date.getUTCFullYear() });
}

// By its English address: "compare/", "rackets.json", or "" for the front page.
function pageAddress(path) {
  const address = path.replace(/^[^/]+/, (name) => SITE.addresses[name] ?? name);
  return SITE.root + SITE.prefix + address + (/^[\w-]+$/.test(path) ? "/" : "");
}

function racketAddress(slug) {
  return pageAddress(`rackets/${slug}/`);
}

const LOADED = {};
function loadAsset(name) {
  const url = `${SITE.root}assets/${name}${SITE.version}`;
  return (LOADED[name] ??= new Promise((onload, fail) => {
    const onerror = () => fail(delete LOADED[name]);
    const tag = name.endsWith(".css") ? make("link", { rel: "stylesheet", href: url }) : make("script", { src: url });
    document.head.append(Object.assign(tag, { onload, onerror }));
  }));
}

// If the daily job stops, nothing rewrites this page, so only the reader's clock can tell.
{
  const notice = document.getElementById("old");
  if (Date.now() - Date.parse(notice.dataset.asOf) > notice.dataset.days * 864e5) {
    notice.hidden = false;
    document.body.classList.add("is-old");
  }

  // A page may still be up on the morning after a voucher's last day.
  for (const voucher of document.querySelectorAll(".voucher")) {
    if (Date.now() > Date.parse(`${voucher.dataset.lastDay}T23:59:59`)) voucher.remove();
  }

  // Tell whichever analytics the operator added. Both send the event even as the page is left.
  const report = (event) => {
    const link = event.target.closest?.("a[data-retailer]");
    if (!link || event.button > 1) return;
    const { racket, retailer: shop } = link.dataset;
    window.plausible?.("shop_click", { props: { racket, shop } });
    // gtag writes to dataLayer itself. Tag Manager has only dataLayer.
    if (window.gtag) gtag("event", "shop_click", { racket, shop });
    else window.dataLayer?.push({ event: "shop_click", racket, shop });
  };
  addEventListener("click", report);
  addEventListener("auxclick", report);

  // Shops remove photos. Without its image, the tile shows a drawing.
  const drop = (image) => image.matches?.(".photo img") && image.remove();
  addEventListener("error", (event) => drop(event.target), true);
  for (const image of [...document.images]) {
    if (image.complete && !image.naturalWidth) drop(image);
  }
}
