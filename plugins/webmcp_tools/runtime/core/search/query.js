// From the text of a query to the words that count.

import { STOP } from "../format.js";
import { ACCENTS, fold } from "../letters.js";
import { ARTICLE, gramLength, RELEASE, THOUSANDS_DOTS, tokenize } from "../words.js";
import { Word } from "./word.js";

/**
 * @import { Token } from "../words.js"
 * @typedef {{ word: Word, gaps: number[] }[]} Phrase `gaps` has how far a word may be from the one before.
 * @typedef {{ typed: string, unspaced: boolean, words: Word[] }} Group What the asker would call one word.
 */

/** Each word may cost a download. */
const MAX_WORDS = 150;
const QUESTION_WORDS = 5;
const LETTERS_PER_WORD = 4;
const SYLLABLES_PER_WORD = 2;
/** What a single syllable counts for beside a pair. It may be a word of its own. */
const SYLLABLE = 0.3;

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
  const stretches = text.replace(/\s/g, " ").split(/["“”„«»＂]/);
  return stretches.flatMap((stretch, at) => {
    const phrase = at % 2 && at + 1 < stretches.length ? at : 0;
    return tokenize(stretch).map(token => ({ token, phrase }));
  });
}

/**
 * Stop words count only in a query that has nothing else.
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
  const hasSymbolsOnly =
    !hasTopic && tokens.some(({ kind, typed }) => kind === "operator" && (typed[1] || !tokens[1]));
  /** @param {string} word */
  const counts = word => !(hasTopic || hasSymbolsOnly) || !isStop(word);
  return { main, counts, hasSymbolsOnly };
}

export class Query {
  /** @type {Map<string, Word>} */
  #words = new Map();
  #stopWords;
  /** The positions since the last word that counts: if a compound's parts stand apart, and if they share one. */
  #gaps = [1, 1];
  /** @type {Group[]} */
  groups = [];
  /** @type {Phrase[]} Documents that hold these come first. */
  phrases = [];
  /** @type {Phrase[]} The parts of each compound, which a document must have in a row to hold it exactly. */
  compounds = [];

  /**
   * @param {string} text
   * @param {string[]} stopLists
   * @param {boolean} isExact Whether documents must hold every word and phrase.
   */
  constructor(text, stopLists, isExact) {
    const quoted = quotedTokens(text);
    const tokens = quoted.map(({ token }) => token);
    this.#stopWords = stopWordsFor(tokens, stopLists);
    this.isExact = isExact;

    /** @type {Phrase[]} */
    const phrases = [];
    for (const [at, { token, phrase }] of quoted.entries()) {
      const [before, after] = [tokens[at - 1], tokens[at + 1]];
      if (token.kind === "operator") this.#addOperator(token, before, after);
      else {
        const steps =
          token.kind === "character"
            ? this.#addCharacter(token, before)
            : this.#addWord(token, !before && !after);
        if (phrase && token.kind !== "emoji") phrases[phrase] = [...(phrases[phrase] ?? []), ...steps];
      }
    }
    this.phrases.push(...phrases.filter(phrase => phrase.length));
    this.compounds = this.compounds.filter(steps => steps[1]);
    // A run without spaces may be one word, which scattered pairs must not outrank.
    if (this.groups[0]?.unspaced && !this.groups[1] && !phrases.length) this.phrases.push(...this.compounds);
    if (!isExact) this.#joinNeighbours();
    this.words = [...this.#words.values()];
    this.required = this.words.filter(word => !word.optional);

    const characters = tokens.filter(token => token.kind === "character").length;
    const perWord = gramLength(text) > 2 ? LETTERS_PER_WORD : SYLLABLES_PER_WORD;
    const spaced = this.groups.filter(group => !group.unspaced && group.words.length).length;
    /** The positions that a word takes in text like this query's. */
    this.stride = characters > tokens.length / 2 ? perWord : 1;
    /** Whether it describes a subject, where fewer words would name one. */
    this.isQuestion = spaced + characters / perWord >= QUESTION_WORDS;
  }

  /**
   * @param {Token} token
   * @param {Token} [before]
   * @param {Token} [after]
   */
  #addOperator({ typed, start, end }, before, after) {
    // Among words, only one that stands apart is meant, and not as the question mark that French sets apart.
    const isApart = before?.end !== start && after?.start !== end && (typed[1] || after);
    if (this.#stopWords.hasSymbolsOnly) this.#addGroup(typed, this.#step(typed));
    else if (isApart) this.#add(typed, true);
  }

  /**
   * @param {Token} token
   * @param {boolean} isAlone
   */
  #addWord(token, isAlone) {
    const { typed, whole, flag } = token;
    const { counts } = this.#stopWords;
    const { parts, wholes } = asked(token, this.isExact);
    const steps = parts.flatMap((part, at) =>
      this.#step(counts(part) && (counts(whole) || flag) ? part : "", at + 1 < parts.length)
    );
    // Words that the query has apart may be one compound in the text.
    for (const { gaps } of steps) gaps.push(0);
    for (const { word } of steps) word.spellings.push(...wholes.map(each => this.#keyOf(each)));
    for (const each of counts(whole) ? wholes : [])
      this.#add(each, true)?.parts.push(...steps.map(step => step.word));
    // A flag's name stands for it too, unless that is a stop word.
    const flagged = flag && this.#add(flag, steps.length > 0);
    const asFlag = flagged ? [{ word: flagged, gaps: [1] }] : [];
    if (flagged && isAlone) this.phrases.push(asFlag);
    return this.#addGroup(typed, steps.length ? steps : asFlag);
  }

  /**
   * A run of characters asks for each pair or triple in it.
   * @param {Token} token
   * @param {Token} [before]
   */
  #addCharacter({ typed, whole }, before) {
    const continuesRun = before?.kind === "character" && before.whole !== before.typed;
    const isFull = [...whole].length === gramLength(typed);
    if ((continuesRun || isFull) && gramLength(typed) === 2) this.#add(typed, true, SYLLABLE);
    const steps = this.#step((isFull || !continuesRun) && this.#stopWords.counts(whole) ? whole : "");
    if (!continuesRun) return this.#addGroup(typed, steps, true);
    const group = this.groups[this.groups.length - 1];
    group.typed += typed;
    group.words.push(...steps.map(step => step.word));
    this.compounds[this.compounds.length - 1].push(...steps);
    return steps;
  }

  /** `file system` also finds `filesystem`, which sorts into the same shard as `file`. */
  #joinNeighbours() {
    for (const [at, second] of this.groups.slice(1).entries()) {
      const pair = [...this.groups[at].words, ...second.words];
      const joined = this.groups[at].typed + second.typed;
      if (pair.length === 2 && /^[\p{L}\p{M}]+$/u.test(joined))
        for (const word of pair) word.spellings.push(this.#keyOf(joined));
    }
  }

  /**
   * Move on by one position, and ask for the word there unless it is empty.
   * @param {string} typed
   * @returns {Phrase}
   */
  #step(typed, isWithinCompound = false) {
    const word = typed && this.#add(typed, false);
    const gaps = this.#gaps;
    const [apart, joined] = word ? [0, 0] : gaps;
    this.#gaps = [apart + 1, joined + Number(!isWithinCompound)];
    return word ? [{ word, gaps }] : [];
  }

  /** @param {string} word */
  #keyOf(word) {
    return (this.#stopWords.main.has(fold(word)) ? STOP : "") + (fold(word) || word);
  }

  /**
   * @param {string} typed
   * @param {boolean} optional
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
   * @param {Phrase} steps
   */
  #addGroup(typed, steps, unspaced = false) {
    this.groups.push({ typed, unspaced, words: steps.map(step => step.word) });
    this.compounds.push([...steps]);
    return steps;
  }
}
