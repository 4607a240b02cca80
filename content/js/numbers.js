/* A number as people type it. A browser's number box drops what it does not know, so 7,5 becomes 75. */

const TYPED = /^(?:US\$|\$|USD)? ?([\d.,' ]+?) ?([km])? ?(?:\$|USD)?$/i;
const SCALES = { k: 1e3, m: 1e6 };
const MAX_CHARS = 40;

/**
 * The number that the digits give with this decimal sign, or NaN if its groups are not of three digits.
 * @param {string} digits
 * @param {string} decimalSign
 */
function withDecimalSign(digits, decimalSign) {
  const [whole, fraction = "", ...more] = digits.split(decimalSign);
  const isWellFormed = /^(\d*|[1-9]\d{0,2}([.,' ])\d{3}(\2\d{3})*)$/.test(whole) && /^\d*$/.test(fraction);
  return isWellFormed && !more.length ? Number(`${whole.replace(/\D/g, "")}.${fraction}`) : Number.NaN;
}

/**
 * Every number from 0 to `max` that the text may mean: none if it is not one, and two if it is ambiguous.
 * @param {string} text
 * @param {number} max
 */
export function readings(text, max) {
  const clean = text.normalize("NFKC").replaceAll("’", "'").trim();
  const [, digits, scale = ""] = (MAX_CHARS >= clean.length && clean.match(TYPED)) || [];
  if (!digits) return [];
  const factor = SCALES[/** @type {"k" | "m"} */ (scale.toLowerCase())] ?? 1;
  const [american, european] = [".", ","].map(sign => withDecimalSign(digits, sign) * factor);
  /* The page itself writes thousands like 12,000, so that form is not in doubt. */
  const candidates = digits.includes(",") && !Number.isNaN(american) ? [american] : [american, european];
  return [...new Set(candidates)].filter(number => max >= number);
}
