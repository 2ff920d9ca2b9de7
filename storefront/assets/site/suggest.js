// Makes the header's box a combobox. What fills it loads only when the box is first used.
{
  const box = document.querySelector(".top input[name=q]");
  if (box) {
    Object.assign(box, { role: "combobox", ariaExpanded: false, ariaAutoComplete: "list" });
    box.setAttribute("aria-controls", "suggestions");
    box.onfocus = () => Promise.all(["suggestions.css", "search.js"].map(loadAsset))
      .then(() => loadAsset("suggestions.js"))
      // Without suggestions, the box still leads to the finder.
      .catch(() => {});
    if (document.activeElement == box) box.onfocus();
  }
}
