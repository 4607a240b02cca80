// The stems that a word may have. The browser has no stemmer, so the index says which of them exist.

// Snowball takes an ending off only if enough is left: "compiler" is "compil", but "docker" is no "dock".
const ANY_ROOT = /./;
const ONE_SYLLABLE = /[aeiouy][^aeiouy]/;
const TWO_SYLLABLES = /[aeiouy][^aeiouy].*[aeiouy][^aeiouy]/;
/** All but a single short syllable, after which an "e" stays: "plane" is no "plan". */
const DROPS_ITS_E = /^(?![^aeiouy]*[aeiouy][^aeiouywx]$)/;

/** @type {[ending: RegExp, root: RegExp, replacement?: string][]} */
const ENGLISH = [
  [/(?<!s)s$/, ANY_ROOT],
  [/(e|ed|ing)$/, DROPS_ITS_E],
  [/(ed|ing)$/, ANY_ROOT, "e"],
  [/(?<=(.))\1(ed|ing)$/, ANY_ROOT],
  [/y$/, ANY_ROOT, "i"],
  [/(ly|ness|ful)$/, ONE_SYLLABLE],
  [/(er|al|ic|ous|iv|ion|ity|[ai]bl|[ai]bility|[ae]n(t|c|ci)|at|ator|iz|ization)$/, TWO_SYLLABLES],
  [/e?ment$/, TWO_SYLLABLES]
];
const MIN_STEM_LETTERS = 3;

/** @param {string} word */
export function englishStems(word) {
  // The loop also visits what it adds, so endings come off one after another, as in "additionally".
  const stems = new Set([word]);
  for (const longer of stems) {
    for (const [ending, roots, replacement = ""] of ENGLISH) {
      const root = longer.replace(ending, "");
      const stem = root + replacement;
      if (root !== longer && roots.test(root) && stem.length >= MIN_STEM_LETTERS) stems.add(stem);
    }
  }
  return [...stems];
}

/**
 * In other languages any short ending may be an inflection.
 * @param {string} word
 */
export const looseStems = word =>
  [1, 2, 3, 4, 5]
    .map(cut => word.slice(0, -cut))
    .filter(stem => stem.length > Math.max(2, word.length * 0.4));
