// Every page works without this file. It adds keys, waiting, and a stand-in for lost photos.

// A key presses the control that names it in data-key.
function pressKey(event) {
  const isTyping = event.target.matches(
    "textarea, select, input:not([type=radio], [type=checkbox])",
  );
  // A key held down would answer the next question too, unread.
  if (isTyping || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  const control = document.querySelector(`[data-key="${CSS.escape(event.key.toLowerCase())}"]`);
  if (!control || control.disabled) return;
  event.preventDefault();
  control.focus();
  control.click();
}
document.addEventListener("keydown", pressKey);

// A second press, before the next page arrives, would record the change twice.
let isSending = false;
document.addEventListener("submit", (event) => {
  if (event.target.method !== "post") return;
  if (isSending) event.preventDefault();
  isSending = true;
});
window.addEventListener("pageshow", () => (isSending = false));

for (const button of document.querySelectorAll("[data-ticks]")) {
  button.addEventListener("click", () => {
    const boxes = [...document.getElementsByName(button.dataset.ticks)];
    const plain = boxes.filter((box) => !box.hasAttribute("data-doubtful"));
    const isTicking = plain.some((box) => !box.checked);
    for (const box of isTicking ? plain : boxes) box.checked = isTicking;
  });
}

for (const button of document.querySelectorAll("[data-ticks-group]")) {
  button.addEventListener("click", () => {
    const boxes = [...button.closest(".group").querySelectorAll("[type=checkbox]")];
    const isTicking = boxes.some((box) => !box.checked);
    for (const box of boxes) box.checked = isTicking;
  });
}

for (const button of document.querySelectorAll("[data-copies]")) {
  button.hidden = !navigator.clipboard;
  button.addEventListener("click", async () => {
    await navigator.clipboard.writeText(document.getElementById(button.dataset.copies).textContent);
    button.textContent = "Copied";
  });
}

// A preview opens at its analysis, and keeps the desk's keys. Its links would break the frame.
function preparePreview(frame) {
  const page = frame.contentDocument;
  const analysis = page?.querySelector("#analysis");
  if (!analysis) return;
  frame.contentWindow.scrollBy({ top: analysis.getBoundingClientRect().top - 16, behavior: "instant" });
  page.addEventListener("keydown", pressKey);
  for (const link of page.querySelectorAll("a[href]:not([href^='#']), form")) link.target = "_blank";
}
for (const frame of document.querySelectorAll("[data-preview]")) {
  frame.addEventListener("load", () => preparePreview(frame));
  if (frame.contentDocument?.readyState === "complete") preparePreview(frame);
}

if (document.querySelector("[data-reload]")) setTimeout(() => location.reload(), 500);

// On a narrow screen a table scrolls, and one with no link in it needs its own way in.
for (const table of document.querySelectorAll(".table")) {
  if (!table.querySelector("a, button, input")) table.tabIndex = 0;
}

for (const photo of document.querySelectorAll(".photo img")) {
  photo.addEventListener("error", () => photo.remove());
  if (photo.complete && !photo.naturalWidth) photo.remove();
}

// Choosing another racket loads the question again, which would tick every listing.
const unticked = () =>
  [...document.querySelectorAll("[name=listing][type=checkbox]:not(:checked)")].map(
    (box) => box.value,
  );

for (const link of document.querySelectorAll("a[data-keeps-ticks]")) {
  link.addEventListener("click", () => {
    const address = new URL(link.href);
    address.searchParams.delete("unticked");
    for (const listing of unticked()) address.searchParams.append("unticked", listing);
    link.href = address;
  });
}

document.querySelector("form[data-keeps-ticks]")?.addEventListener("formdata", (event) => {
  for (const listing of unticked()) event.formData.append("unticked", listing);
});
