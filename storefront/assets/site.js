// If the daily job stops, nothing rewrites this page, so only the reader's clock can tell.
{
  const notice = document.getElementById("old");
  if (Date.now() - Date.parse(notice.dataset.asOf) > notice.dataset.days * 864e5) {
    notice.hidden = false;
    document.body.classList.add("is-old");
  }

  // Shops remove photos. Without its image, the tile shows a drawing.
  const drop = (image) => image.matches?.(".photo img") && image.remove();
  addEventListener("error", (event) => drop(event.target), true);
  for (const image of [...document.images]) {
    if (image.complete && !image.naturalWidth) drop(image);
  }
}
