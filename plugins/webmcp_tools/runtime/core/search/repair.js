// Find what a word that the site never uses was meant to be: an inflection, a typo or a start.

import { englishStems, looseStems } from "./stems.js";
import { STOP, shardOf, termsOf } from "./terms.js";

/**
 * @import { SiteIndex } from "../site-index.js"
 * @import { Word } from "./query.js"
 * @import { Term } from "./terms.js"
 * @typedef {{ terms: Term[], form?: string, odds: number }} Guess `form` is reported as a correction.
 */

// How likely each kind of guess is, on the scale of a posting's weight.
const INFLECTION = 1;
const COMPLETION = 0.75;
const TYPO = 0;
const LOOSE_STEM = -0.2;
const MAX_GUESSES = 5;
/** A shorter word is one typo away from many others. */
const TELLING_LETTERS = 7;

/** Three letters or more, and no more than three digits: `oauth2`, but not a date or a hash. */
const SPELLABLE = /^(?=(\d*[\p{L}\p{M}]){3})(?!(\D*\d){4})[\p{L}\p{M}\d]+$/u;

/**
 * Whether one letter was added, dropped or changed, or two neighbours were swapped.
 * @param {string} typed
 * @param {string} form
 */
function isOneTypoAway(typed, form) {
  if (typed.length < 4 || Math.abs(typed.length - form.length) > 1) return false;
  let at = 0;
  while (at < typed.length && typed[at] === form[at]) at++;
  const [a, b] = [typed.slice(at), form.slice(at)];
  return a.slice(1) === b.slice(1) || a.slice(1) === b || a === b.slice(1) || a[1] + a[0] + a.slice(2) === b;
}

/**
 * @param {string} typed
 * @param {string} form
 * @returns {number | undefined} The odds, if the form can be what was meant.
 */
function oddsOf(typed, form) {
  if (typed.length > 2 && /\p{L}/u.test(typed) && form.startsWith(typed)) return COMPLETION;
  // Another number is not a typo: "python2" does not mean "python3".
  const isSpelling = SPELLABLE.test(typed) && typed.replace(/\D/g, "") === form.replace(/\D/g, "");
  return isSpelling && SPELLABLE.test(form) && isOneTypoAway(typed, form) ? TYPO : undefined;
}

/**
 * The guesses that these terms allow.
 * @param {string} typed
 * @param {Term[]} terms
 * @returns {Guess[]}
 */
function guessesAmong(typed, terms) {
  const stems = englishStems(typed);
  return terms.flatMap(term => {
    const { stem, forms } = term;
    const [form] = forms
      .filter(each => oddsOf(typed, each) !== undefined)
      .sort((a, b) => Math.abs(a.length - typed.length) - Math.abs(b.length - typed.length));
    if (stems.includes(stem)) {
      // "kingfish" has the stem of "kingfisher", but is better told as its start. "run" and "running" are not.
      const isStart = form?.startsWith(typed) && !/^(e?[sd]|.?(ed|ing))$/.test(form.slice(typed.length));
      return { terms: [term], form: isStart ? form : undefined, odds: INFLECTION };
    }
    if (form) return { terms: [term], form, odds: oddsOf(typed, form) ?? TYPO };
    const isLoose = term.isForeign && looseStems(typed).includes(stem);
    return isLoose ? { terms: [term], form: forms[0], odds: LOOSE_STEM + stem.length / 100 } : [];
  });
}

/**
 * Guesses from the shard that the word sorts into, which is already here.
 * @param {SiteIndex} site
 * @param {Word} word
 */
export const nearbyGuesses = async (site, { key }) => guessesAmong(key, await shardOf(site, key));

/** @param {Guess[]} guesses */
export const isSettled = guesses => guesses.some(guess => guess.odds === INFLECTION);

/**
 * Guesses from the whole vocabulary. index/spelling.py files it by first and last letters.
 * @param {SiteIndex} site
 * @param {Word} word
 */
export async function allGuesses(site, { key }) {
  const letters = [...key];
  const ends = [`${letters.slice(0, 2).join("")}-`, `-${letters.slice(-2).join("")}`];
  // In a word of four letters, swapping the middle two spoils both ends.
  if (letters.length === 4) ends.push(`${letters[0]}${letters[2]}-`);
  const stems = [...englishStems(key), ...(site.manifest.otherStemmers ? looseStems(key) : [])];
  const [shards, lists] = await Promise.all([
    Promise.all(stems.map(stem => shardOf(site, stem))),
    Promise.all(SPELLABLE.test(key) ? ends.map(end => site.lookUp("spelling", end)) : [])
  ]);
  const commonest = [...lists.join("").matchAll(/(.+?):(\d)/g)]
    .filter(([, form]) => oddsOf(key, form) !== undefined)
    .sort((a, b) => Number(b[2]) - Number(a[2]));
  const forms = [...new Set(commonest.map(([, form]) => form))].slice(0, MAX_GUESSES);
  const distant = await Promise.all(forms.map(form => termsOf(site, form)));
  return guessesAmong(key, [...new Set([...shards, ...distant].flat())]);
}

/**
 * Settle the word on the guess that makes the best match together with the rest of the query.
 * @param {Word} word
 * @param {Guess[]} guesses
 * @param {object} setting
 * @param {Map<number, number>} setting.context Each document's score for the rest of the query.
 * @param {(id: number) => boolean} setting.admits
 * @param {boolean} setting.isQuestion
 */
export function adopt(word, guesses, { context, admits, isQuestion }) {
  const scale = [...context.values()].reduce((a, b) => Math.max(a, b), 0);
  // A question is full of sound words that a small site happens to lack. "like" must not become "line",
  // unless a page has "line" and more of the question.
  const needsCompany = isQuestion && scale > 0 && word.key.length < TELLING_LETTERS;
  let record = -Infinity;
  for (const { terms, form, odds } of guesses) {
    const { docs, weights, frequency } = terms[0].postings;
    let fit = -Infinity;
    for (const [row, doc] of docs.entries()) {
      const counts = weights[row] && admits(doc) && (context.has(doc) || !(form && needsCompany));
      if (counts) fit = Math.max(fit, weights[row] + (context.get(doc) ?? 0) / (scale || 1));
    }
    const strength = fit + odds + Math.log(frequency) / 50;
    if (strength > record) {
      record = strength;
      Object.assign(word, { terms, corrected: form });
    }
  }
}

/**
 * Let a word that is still being typed also stand for its commonest completions.
 * @param {SiteIndex} site
 * @param {Word} word
 */
export async function addCompletions(site, word) {
  const start = word.key.replace(STOP, "");
  const terms = (await shardOf(site, start)).filter(term => term.forms.some(form => form.startsWith(start)));
  terms.sort((a, b) => b.postings.frequency - a.postings.frequency);
  word.terms = [...new Set([...(word.key === start ? word.terms : []), ...terms.slice(0, 3), ...word.terms])];
}
