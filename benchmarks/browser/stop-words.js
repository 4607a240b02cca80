/** English function words, for the peers that bring no list of their own. */
export const STOP_WORDS = new Set(
  `a about all also am an and any are as at be because been being but by can could did do does for from had
  has have how i if in into is it its may me might must my no not of on or our should so some such than that
  the their them then there these they this those to was we were what when where which while who why will
  with would you your`.split(/\s+/)
);

/**
 * The query's words without the stop words, unless those are all it has.
 * @param {string} query
 */
export function contentWords(query) {
  const words = query.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  const content = words.filter(word => !STOP_WORDS.has(word));
  return content.length ? content : words;
}
