// Score the documents for a query. docs/search.md explains the formula.

import { yearRanges } from "../filters.js";
import { COUNT_SHIFT, LENGTH_STEPS, NEIGHBOURS, STOP, TITLE_SHIFT } from "../format.js";
import { decode } from "../site-index.js";
import { holdsPhrase, PlaceFinder, phrasePlaces } from "./places.js";
import { T } from "./tuning.js";

/**
 * @import { SiteIndex } from "../site-index.js"
 * @import { Place } from "./places.js"
 * @import { Query, Word } from "./query.js"
 * @typedef {{ penalties: number[], words: number, usual: number, neighbours?: number[] }} Statistics
 */

/**
 * What ranking needs to know of the whole site.
 * @param {SiteIndex} site
 * @param {Query} query
 * @returns {Promise<Statistics>}
 */
export async function loadStatistics(site, query) {
  /** @param {string} text */
  const prepare = text => {
    const lengths = decode(text).map(steps => 2 ** (steps / LENGTH_STEPS));
    const words = lengths.reduce((sum, length) => sum + length, 0);
    // No document counts as under half the mean, or a word in a stub would outweigh the tag of a real post.
    const penalties = lengths.map(length => 1 + T.b * (Math.max(0.5, (length * lengths.length) / words) - 1));
    return { penalties, words, usual: Float32Array.from(lengths).sort()[lengths.length >> 1] };
  };
  const votes = query.isQuestion && site.stampCount("neighbours");
  const [lengths, neighbours] = await Promise.all([
    site.file("lengths", 0, prepare),
    votes ? site.file("neighbours", 0, decode) : undefined
  ]);
  return { ...lengths, neighbours };
}

/** @type {(count: number, total: number) => number} */
const rarity = (count, total) => Math.log(1 + (Math.max(0, total - count) + 0.5) / (count + 0.5));

/** @param {number[]} weights */
function sharesOf(weights) {
  const sum = weights.reduce((a, b) => a + b, 0) || 1;
  return weights.map(weight => weight / sum);
}

/** One document that holds a word of the query. */
export class Match {
  /** Its BM25F, from 0 to 1. */
  own = 0;
  /** The share of the query's weight that it holds: the most that a place in it can score. */
  held = 0;
  required = 0;
  inTitle = 0;
  /** How much of the title the query covers. */
  ofTitle = 0;
  phrases = 0;
  score = 0;
  lastWord = -1;
  /** @type {Place | undefined} */
  place;

  /** @param {number} doc */
  constructor(doc) {
    this.doc = doc;
  }
}

export class Ranking {
  /**
   * @param {Query} query
   * @param {Manifest} manifest
   * @param {Statistics} statistics
   */
  constructor(query, manifest, statistics) {
    this.query = query;
    this.total = manifest.total;
    this.statistics = statistics;
    /** @type {(word: Word, measure: (postings: Word["terms"][0]["postings"]) => number, of: number) => number} */
    const weigh = ({ terms, count, corrected }, measure, of) =>
      count *
      (corrected ? T.guessed : 1) *
      rarity(Math.max(0, ...terms.map(term => measure(term.postings))), of);
    const known = query.words.map(word => Math.sign(word.terms.length));
    this.shares = sharesOf(
      query.words.map((word, at) => known[at] * weigh(word, ({ docs }) => docs.length, this.total))
    );
    // A word that every post has says nothing of which to pick, but may still be rare among paragraphs.
    const paragraphs = Math.max(statistics.words / T.block, T.minBlocks);
    this.localWeights = query.words.map(word =>
      weigh(word, ({ uses, docs }) => uses ** T.burst * docs.length ** (1 - T.burst), paragraphs)
    );
    this.localShares = sharesOf(this.localWeights.map((weight, at) => known[at] * weight));
    this.finder = new PlaceFinder(query, this.localShares);
    this.years = query.words.map(word => yearRanges(manifest).find(({ year }) => word.key === String(year)));
    this.placeWeight = statistics.neighbours
      ? T.votePlace
      : Math.min(T.maxPlace, T.place * (statistics.usual / 100) ** T.placePower);
  }

  /** The share of the query's weight that is in words whose places have not been loaded. */
  get unplaced() {
    const isUnplaced = this.query.words.map(
      word => word.terms.some(term => term.isCommon) && !word.filedApart.size
    );
    return this.localShares.reduce((sum, share, at) => sum + (isUnplaced[at] ? share : 0), 0);
  }

  /**
   * The documents that hold a word of the query, scored but for their best place, in no order.
   * @param {(doc: number) => boolean} admits
   */
  matches(admits) {
    const { words, required, phrases, compounds, isExact } = this.query;
    /** @type {(Match | undefined)[]} */
    const byDoc = Array(this.total);
    /** @type {Match[]} */
    const found = [];
    for (const [at, word] of words.entries()) {
      const share = this.shares[at];
      const form = 1 << ([...(word.corrected ?? word.key)].length % TITLE_SHIFT);
      for (const { postings } of word.terms) {
        const { docs, counts, titles } = postings;
        for (let row = 0; row < docs.length; row++) {
          const doc = docs[row];
          const match = byDoc[doc] ?? found[found.push(new Match(doc)) - 1];
          byDoc[doc] = match;
          if (match.lastWord === at) continue;
          match.lastWord = at;
          const title = titles[row];
          const inText = (counts[row] >> COUNT_SHIFT) / this.statistics.penalties[doc];
          const frequency = inText + T.label * ((counts[row] >> 1) & 3) + (title && T.title);
          match.own += (share * frequency) / (frequency + T.k1);
          match.held += this.localShares[at];
          if (!word.optional) match.required++;
          if (title) {
            match.inTitle += share * (title & form ? 1 : T.otherForm);
            match.ofTitle += 1 / (title >> TITLE_SHIFT);
          }
        }
      }
    }

    const { neighbours } = this.statistics;
    const least = isExact ? Math.max(1, required.length) : 1;
    const matches = found.filter(match => match.required >= least && admits(match.doc));
    for (const match of matches) {
      const { doc, own, inTitle } = match;
      match.score = own;
      if (neighbours) {
        let vote = 0;
        for (let at = 0; at < NEIGHBOURS; at++)
          vote += (byDoc[neighbours[doc * NEIGHBOURS + at]]?.own ?? 0) * T.votes[at];
        match.score += T.vote * (vote - own);
      }
      // A title that holds the whole query wins, the more so the less else it holds.
      if (inTitle)
        match.score +=
          T.titleBonus *
          (1 + this.placeWeight) *
          inTitle ** 10 *
          (T.titleBase + Math.min(1, match.ofTitle) ** 2);
      for (const phrase of phrases) match.phrases += Number(holdsPhrase(phrase, doc));
    }
    if (!isExact) return matches;
    return matches.filter(
      ({ doc, phrases: held }) => held === phrases.length && compounds.every(each => holdsPhrase(each, doc))
    );
  }

  /**
   * What each word counts for anywhere in a document.
   * @param {number} doc
   */
  floors(doc) {
    return this.query.words.map((word, at) => {
      const year = this.years[at];
      let floor = year && doc >= year.start && doc < year.end ? T.year : 0;
      for (const term of word.terms) {
        const row = term.rowOf(doc);
        if (row < 0) continue;
        const count = term.postings.counts[row];
        const unplaced = (term.isCommon && !word.filedApart.size) || word.key[0] === STOP;
        floor = Math.max(
          floor,
          count & 1 || !(count >> COUNT_SHIFT)
            ? T.titleFloor
            : unplaced
              ? T.commonFloor
              : count & 6
                ? T.labelFloor
                : T.floor
        );
      }
      return floor;
    });
  }

  /**
   * The best place in a document. If it holds a phrase, that is where the phrase stands.
   * @param {Match} match
   */
  placeOf(match) {
    if (!match.place) {
      const { doc, phrases } = match;
      const floors = this.floors(doc);
      const starts = phrases
        ? this.query.phrases.flatMap(phrase => phrasePlaces(phrase, doc)).filter(at => at >= 0)
        : [];
      const anywhere = floors.reduce((sum, floor, at) => sum + floor * this.localShares[at], 0);
      match.place = this.finder
        .score(doc, floors, starts.length ? starts.sort((a, b) => a - b) : undefined)
        .reduce((best, place) => (place.score > best.score + T.early ? place : best), {
          at: -1,
          score: anywhere - 1e-9 - T.early
        });
    }
    return match.place;
  }

  /**
   * The best `count` matches in order. Of two equals, the newer comes first.
   * @param {Match[]} matches
   * @param {number} count
   */
  best(matches, count) {
    const dated = this.years.reduce((sum, year, at) => sum + (year ? this.localShares[at] * T.year : 0), 0);
    /** @type {(match: Match, place: number) => number} */
    const valueWith = (match, place) =>
      match.phrases * 1000 +
      match.score +
      this.placeWeight * place ** (this.statistics.neighbours ? T.votePower : T.power);
    const hopes = matches.map(match => ({
      match,
      value: valueWith(match, Math.min(1, match.held + dated) + 1e-6)
    }));
    /** @type {typeof hopes} */
    const top = [];
    /** @type {(a: (typeof hopes)[0], b: (typeof hopes)[0]) => number} */
    const order = (a, b) => b.value - a.value || b.match.doc - a.match.doc;
    // Finding a best place is the costly part, and most documents could not win even with a perfect one.
    for (const { match, value: hope } of hopes.sort(order)) {
      if (top.length >= count && hope < top[count - 1].value) break;
      const scored = { match, value: valueWith(match, Math.max(0, this.placeOf(match).score)) };
      top.splice(top.findLastIndex(other => order(other, scored) < 0) + 1, 0, scored);
      top.length = Math.min(top.length, count);
    }
    return top.map(({ match }) => match);
  }

  /**
   * The share of the query, unknown words included, that stands around a place.
   * @param {number} doc
   * @param {number} at
   */
  coverage(doc, at) {
    const weights = this.localWeights.map((weight, at) =>
      this.query.words[at].optional ? 0 : weight * (this.query.words[at].terms.length ? 1 : T.unknown)
    );
    const finder = new PlaceFinder(this.query, sharesOf(weights));
    const floors = this.floors(doc).map(floor => Math.min(1, floor * T.weakFloor));
    return finder.score(doc, floors, [Math.max(0, at)], finder.wide)[0].score;
  }
}
