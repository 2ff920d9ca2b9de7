// Keys by their first two letters, so that a word is held against few of them.
class Keys {
  #byLetter = [new Map(), new Map()];

  constructor(keys) {
    for (const key of keys) {
      this.#byLetter.forEach((lists, place) => lists.get(key[place])?.push(key) ?? lists.set(key[place], [key]));
    }
  }

  startingLike(word) {
    return this.#byLetter[0].get(word[0]) ?? [];
  }

  // After a slip in its first letter, a word still shares one of its first two with the key.
  nearTo(word) {
    const lists = this.#byLetter.flatMap((lists) => [lists.get(word[0]), lists.get(word[1])]);
    return lists.flatMap((keys, n) => keys?.filter((key) => !n || Math.abs(key.length - word.length) < 2) ?? []);
  }
}
