// How a text is parted into words, and how far one word is from another.
const Spelling = {
  // The words as written. "Vertex04" is two, and "AT10", "18K" and "3.4" are one each.
  words(text) {
    const plain = text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase()
      .replace(/['’´`]s\b/g, "")
      .replace(/(\d),(\d\d?)\b/g, "$1.$2")
      .replace(/(\p{L}{4})(\d)/gu, "$1 $2")
      .replaceAll("+", " plus ");
    return plain.match(/\d+\.\d+|[\p{L}\p{N}]+(?:\.\d+)?|[€$£<>]/gu) ?? [];
  },

  // What words are looked up by. Spaces do not count, "04" is "4", and "3 4" is "3.4".
  key(words) {
    let key = "";
    for (const word of words) {
      const bare = word.replace(/^0+(?=\d)|\.0$/g, "");
      key += /\d$/.test(key) && /^\d/.test(bare) ? `.${bare}` : bare;
    }
    return key;
  },

  keyOf: (text) => Spelling.key(Spelling.words(text)),

  // Each run of neighbouring words, the shortest first.
  *spans(words, longest = 4) {
    for (let length = 1; length <= longest; length++) {
      for (let start = 0, end = length; end <= words.length; start++, end++) {
        yield { start, end, key: Spelling.key(words.slice(start, end)) };
      }
    }
  },

  // A number is never a typo, and a short word is one slip from too many others.
  isTypoOf(typed, word) {
    if (typed.length < 4 || Math.abs(typed.length - word.length) > 2) return false;
    const isSameStart = typed[0] == word[0] || /bv|vb|ck|kc|qk|sz|zs/.test(typed[0] + word[0]);
    if ((typed.length < 6 && !isSameStart) || /\d/.test(typed + word)) return false;
    return Spelling.isWithin(typed.length >= 7 && isSameStart ? 2 : 1, typed, word);
  },

  // A slip is one letter added, dropped, changed or swapped with its neighbour.
  isWithin(slips, a, b) {
    if (a == b) return true;
    if (!slips || Math.abs(a.length - b.length) > slips) return false;
    let i = 0;
    while (a[i] == b[i]) i++;
    const rest = (x, y) => Spelling.isWithin(slips - 1, a.slice(i + x), b.slice(i + y));
    return rest(1, 1) || rest(1, 0) || rest(0, 1) || (a[i] == b[i + 1] && a[i + 1] == b[i] && rest(2, 2));
  },
};
