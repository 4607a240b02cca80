// From the text of a query to the words that count.

import { STOP } from "../format.js";
import { ACCENTS, fold } from "../letters.js";
import { ARTICLE, RELEASE, THOUSANDS_DOTS, tokenize } from "../words.js";
import { T } from "./tuning.js";

/**
 * @import { Term } from "./terms.js"
 * @import { Token } from "../words.js"
 * @typedef {{ word: Word, gap: number, mayJoin: boolean }[]} Phrase `gap` is the steps from the word before.
 * @typedef {{ typed: string, unspaced: boolean, words: Word[] }} Group What the asker would call one word.
 */

/** Each word may cost a download. */
const MAX_WORDS = 150;
const QUESTION_WORDS = 4;
/** How many positions a word takes in a script without spaces. */
const CHARACTERS_PER_WORD = { thai: 4, other: 2 };

export class Word {
  /** How often the query has it. */
  count = 0;
  /** It helps a document, but is never missing from one. */
  optional = true;
  /** @type {string[]} Other keys that stand for it, such as `wifi` for the `wi` of `Wi-Fi`. */
  spellings = [];
  /** @type {Term[]} */
  terms = [];
  /** @type {string | undefined} */
  corrected;
  /** @type {Map<Term, string[]>} The places of its common terms, once they are loaded. */
  filedApart = new Map();

  /**
   * @param {string} typed
   * @param {string} key What the index files it under.
   */
  constructor(typed, key) {
    this.typed = typed;
    this.key = key;
  }

  /** @param {number} doc */
  isIn(doc) {
    return this.terms.some(term => term.rowOf(doc) >= 0);
  }

  /** @param {number} doc */
  placesIn(doc) {
    const lists = this.terms.map(term => term.placesIn(doc, this.filedApart.get(term)));
    return lists.length === 1 ? lists[0] : lists.flat().sort((a, b) => a - b);
  }
}

/**
 * The words that a token asks for, and other spellings of it that stand for them all.
 * @param {Token} token
 * @param {boolean} isExact
 */
function asked({ whole, parts }, isExact) {
  const bare = whole.replace(ACCENTS, "");
  if (ARTICLE.test(bare) && !parts[1]) return { parts: [bare.replace(ARTICLE, "")], wholes: [whole] };
  if (THOUSANDS_DOTS.test(whole)) return { parts, wholes: [whole.replaceAll(".", "")] };
  // "1.75.2" may find "1.75", but never "75".
  const release = !isExact && !parts[1] && RELEASE.exec(whole);
  return { parts: release ? [release[0]] : parts, wholes: release || parts[1] ? [whole] : [] };
}

/**
 * The query's tokens, each with the number of the phrase that it is in, or 0.
 * @param {string} text
 */
function quotedTokens(text) {
  const stretches = text.split(/["“”„«»＂]/);
  return stretches.flatMap((stretch, at) => {
    const phrase = at % 2 && at + 1 < stretches.length ? at : 0;
    return tokenize(stretch).map(token => ({ token, phrase }));
  });
}

/**
 * @param {Token[]} tokens
 * @param {string[]} stopLists The main language's, and then the others'.
 */
function stopWordsFor(tokens, stopLists) {
  const all = tokens.flatMap(token => token.parts).map(fold);
  const [main, ...others] = stopLists.map(list => new Set(list.split(" ")));
  // One language's stop word is another's topic, so it takes two to tell that the query is in that language.
  const lists = [
    main,
    ...others.filter(list => new Set(all.filter(w => list.has(w) && !main.has(w))).size > 1)
  ];
  /** @param {string} word */
  const isStop = word => lists.some(list => list.has(fold(word)));
  const hasTopic = tokens.some(
    ({ kind, whole, parts, flag }) => flag || (kind !== "operator" && !isStop(whole) && !parts.every(isStop))
  );
  return { main, isStop, hasTopic };
}

export class Query {
  /** @type {Map<string, Word>} */
  #words = new Map();
  #mainStopWords;
  /** @type {Group[]} */
  groups = [];
  /** @type {Phrase[]} Documents that hold these come first. */
  phrases = [];
  /** @type {Phrase[]} The parts of each compound, which a document must have in a row to hold it exactly. */
  compounds = [];

  /**
   * @param {string} text
   * @param {string[]} stopLists
   * @param {boolean} isExact
   */
  constructor(text, stopLists, isExact) {
    const quoted = quotedTokens(text);
    const tokens = quoted.map(({ token }) => token);
    const { main, isStop, hasTopic } = stopWordsFor(tokens, stopLists);
    this.#mainStopWords = main;
    /** Whether documents must hold every word and phrase. */
    this.isExact = isExact;
    const hasSymbolsOnly =
      !hasTopic && tokens.some(({ kind, typed }) => kind === "operator" && (typed[1] || !tokens[1]));
    /** @param {string} word */
    const counts = word => !(hasTopic || hasSymbolsOnly) || !isStop(word);

    /** @type {Map<number, Phrase>} */
    const phrases = new Map();
    let gap = 1;
    for (const [at, { token, phrase }] of quoted.entries()) {
      const { kind, typed, whole, flag, start, end } = token;
      if (kind === "operator") {
        // Only one that stands alone is meant, and not as the question mark that French sets apart.
        const isJoined = tokens[at - 1]?.end === start || tokens[at + 1]?.start === end;
        const isMeant = hasSymbolsOnly || (!isJoined && (typed[1] || tokens[at + 1]));
        if (isMeant)
          this.#addGroup(
            typed,
            [this.#add(typed, !hasSymbolsOnly)].filter(() => hasSymbolsOnly)
          );
        continue;
      }
      const continuesRun =
        kind === "character" &&
        tokens[at - 1]?.kind === kind &&
        tokens[at - 1].whole !== tokens[at - 1].typed;
      const { parts, wholes } = kind === "word" ? asked(token, isExact) : { parts: [whole], wholes: [] };
      const isLastOfRun = continuesRun && whole === typed;
      if (kind === "character" && (continuesRun || whole !== typed) && !/\p{sc=Thai}/u.test(typed))
        this.#add(typed, true, T.single);

      /** @type {Phrase} */
      const steps = [];
      for (const part of parts) {
        const word =
          !isLastOfRun && counts(part) && (counts(whole) || flag) ? this.#add(part, false) : undefined;
        if (word) {
          word.spellings.push(...wholes.map(each => this.#keyOf(each)));
          steps.push({ word, gap, mayJoin: kind === "word" });
          gap = 0;
        }
        gap++;
      }
      if (counts(whole)) for (const each of wholes) this.#add(each, true);
      const flagged = flag && this.#add(flag, true);
      if (flagged && tokens.length === 1) this.phrases.push([{ word: flagged, gap: 0, mayJoin: false }]);

      if (continuesRun) {
        const group = this.groups[this.groups.length - 1];
        group.typed += typed;
        group.words.push(...steps.map(step => step.word));
        this.compounds[this.compounds.length - 1].push(...steps);
      } else {
        this.#addGroup(
          typed,
          steps.map(step => step.word),
          kind === "character"
        );
        this.compounds.push([...steps]);
      }
      if (phrase && kind !== "emoji") phrases.set(phrase, [...(phrases.get(phrase) ?? []), ...steps]);
    }
    this.phrases.push(...[...phrases.values()].filter(phrase => phrase.length));
    this.compounds = this.compounds.filter(steps => steps.length > 1);
    // A run without spaces may be one word, which scattered pairs must not outrank.
    if (this.groups.length === 1 && this.groups[0].unspaced && !phrases.size)
      this.phrases.push(...this.compounds);
    this.words = [...this.#words.values()];
    this.required = this.words.filter(word => !word.optional);

    const characters = tokens.filter(token => token.kind === "character");
    const perWord =
      CHARACTERS_PER_WORD[/\p{sc=Thai}|\p{sc=Laoo}|\p{sc=Khmr}|\p{sc=Mymr}/u.test(text) ? "thai" : "other"];
    /** The positions that a word takes in text like this query's. */
    this.stride = characters.length > tokens.length / 2 ? perWord : 1;
    const length =
      this.groups.filter(group => !group.unspaced && group.words.length).length + characters.length / perWord;
    /** Whether it is long enough to have words to spare. */
    this.isQuestion = length >= QUESTION_WORDS;
  }

  /** @param {string} word */
  #keyOf(word) {
    return (this.#mainStopWords.has(fold(word)) ? STOP : "") + (fold(word) || word);
  }

  /**
   * @param {string} typed
   * @param {boolean} optional
   * @param {number} count
   */
  #add(typed, optional, count = 1) {
    const key = this.#keyOf(typed);
    const word = this.#words.get(key) ?? (this.#words.size < MAX_WORDS ? new Word(typed, key) : undefined);
    if (word) {
      word.count += count;
      word.optional &&= optional;
      this.#words.set(key, word);
    }
    return word;
  }

  /**
   * @param {string} typed
   * @param {(Word | undefined)[]} words
   */
  #addGroup(typed, words, unspaced = false) {
    this.groups.push({ typed, unspaced, words: words.filter(word => word !== undefined) });
  }
}
