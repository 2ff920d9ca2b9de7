// The parts of a racket in rackets.json that the comparison and the saved list both show.
const offerParts = (() => {
  const words = JSON.parse(document.querySelector("[data-offer-words]").dataset.offerWords);
  return {
    photo({ photo }) {
      const src = photo?.startsWith("./") ? SITE.root + photo.slice(2) : photo;
      return make("div", { className: "photo" }, src ? make("img", { loading: "lazy", alt: "", src }) : "");
    },

    shipping({ amount, offer: { shipping } }) {
      if (shipping == null) return words.shipping_unknown;
      return shipping ? say(words.shipping, { shipping: money(shipping), total: money(amount + shipping) }) : words.free_shipping;
    },

    stock: ({ offer }) => (offer.inStock ? make("span", { className: "good" }, words.in_stock) : make("span", {}, words.stock_unknown)),

    shopButton({ slug, title, offer: { url, shop, retailer } }) {
      if (!url) return make("small", {}, words.no_link);
      const ariaLabel = `${say(words.go_to, { shop })}, ${title}`;
      const link = make("a", { className: "button primary", href: url, rel: "sponsored nofollow noopener", ariaLabel }, words.go);
      Object.assign(link.dataset, { racket: slug, retailer });
      return link;
    },
  };
})();
