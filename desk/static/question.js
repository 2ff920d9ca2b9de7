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

document.querySelector("form[data-keeps-ticks]").addEventListener("formdata", (event) => {
  for (const listing of unticked()) event.formData.append("unticked", listing);
});
