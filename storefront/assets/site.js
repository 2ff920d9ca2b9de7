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
