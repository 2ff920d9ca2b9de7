// Fetches the index that storefront/_search/_index.py writes. Photos and codes wait until needed.
function loadSearch() {
  const files = new Map();
  const fetchOnce = (address) => {
    if (!files.has(address)) {
      const reply = fetch(address, { cache: "no-cache" }).then((reply) => reply.json());
      files.set(address, reply);
      reply.catch(() => files.delete(address));
    }
    return files.get(address);
  };

  async function load() {
    const { size, columns, words, acceptedValues, photosPerFile } = await fetchOnce(pageAddress("search/index.json"));
    const fields = Object.entries(columns), rackets = Array(size);
    for (let at = 0; at < size; at++) {
      const racket = Object.fromEntries(fields.map(([name, { values, places }]) => [name, values[places?.[at] ?? at]]));
      racket.catalogueName ??= racket.name;
      racket.title = [racket.brand, racket.name, racket.year].filter(Boolean).join(" ");
      racket.photoFile = Math.floor(at / photosPerFile);
      rackets[racket.rank] = racket;
    }
    const search = new RacketSearch(rackets, words, acceptedValues);

    search.photoOf = async ({ slug, photoFile }) => {
      const photos = await fetchOnce(`${SITE.root}search/photos-${photoFile}.json`).catch(() => ({}));
      return photos[slug]?.replace(/^\.\//, SITE.root);
    };
    // Gives a promise if the text cannot be answered until the codes have come.
    search.prepare = (text) => {
      if (search.hasCodes || !search.codesIn(text).length) return;
      return fetchOnce(`${SITE.root}search/codes.json`).then((codes) => search.hasCodes || search.addCodes(codes), () => {});
    };
    return search;
  }

  return (loadSearch.loading ??= load().catch((error) => {
    loadSearch.loading = null;
    throw error;
  }));
}
