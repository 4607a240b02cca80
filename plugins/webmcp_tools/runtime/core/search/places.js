// Where in a document the query's words stand together.

import { HEADING } from "../format.js";
import { LINE } from "./terms.js";
import { T } from "./tuning.js";

/**
 * @import { Phrase, Query } from "./query.js"
 * @typedef {{ at: number, score: number }} Place `score` runs from 0 to 1.
 */

/**
 * For each distance in words, how much a word there counts: as part of a phrase, a sentence and a paragraph.
 * @param {number[]} widths
 */
const closeness = widths =>
  Array.from({ length: 200 }, (_, distance) =>
    widths.reduce(
      (sum, width) => sum + Math.exp(-0.5 * (Math.max(0, distance - 1) / width) ** 2) / widths.length,
      0
    )
  );

export class PlaceFinder {
  /**
   * @param {Query} query
   * @param {number[]} shares Each word's share of the query's weight.
   */
  constructor({ words, stride }, shares) {
    this.words = words;
    this.shares = shares;
    this.stride = stride;
    this.close = closeness(T.widths);
    this.wide = closeness([T.wide]);
  }

  /**
   * In words. The index knows no line's length, so each counts as a short sentence.
   * @param {number} before
   * @param {number} after
   */
  #distance(before, after) {
    const lines = Math.floor(after / LINE) - Math.floor(before / LINE);
    return lines
      ? lines * T.lineWords + (((after % HEADING) / this.stride) | 0)
      : Math.ceil((after - before) / this.stride);
  }

  /**
   * The score of each place where one of the more telling words stands.
   * @param {number} doc
   * @param {number[]} floors What each word counts for anywhere in this document.
   * @param {number[]} [centres] The places to score instead.
   * @returns {Place[]}
   */
  score(doc, floors, centres, weights = this.close) {
    const lists = this.words.map(word => word.placesIn(doc).filter(place => place >= 0));
    const places = (centres ?? this.#centres(lists)).map(at => ({ at, score: 0 }));
    for (let word = 0; word < lists.length; word++) {
      const list = lists[word];
      for (let at = 0, next = 0, heading = -1; at < places.length; at++) {
        const place = places[at];
        for (; list[next] < place.at; next++) if (list[next] & HEADING) heading = list[next];
        const before = next ? this.#distance(list[next - 1], place.at) : Infinity;
        const after = next < list.length ? this.#distance(place.at, list[next]) : Infinity;
        let near = weights[Math.min(before, after)] ?? 0;
        if (weights === this.close) {
          let uses = 0;
          if (list[next] & HEADING && list[next] - place.at < LINE / 2) heading = list[next];
          for (let k = next - 1; k >= 0 && k >= next - 4; k--)
            uses += this.wide[this.#distance(list[k], place.at)] ?? 0;
          for (let k = next; k < list.length && k < next + 4; k++)
            uses += this.wide[this.#distance(place.at, list[k])] ?? 0;
          const under =
            heading >= 0 ? (this.wide[heading > place.at ? 0 : this.#distance(heading, place.at)] ?? 0) : 0;
          near = Math.max(near, under * T.under);
          uses += under * T.headUses;
          near = near * (1 - T.dense) + (T.dense * uses) / (uses + T.denseK);
        }
        place.score += this.shares[word] * (floors[word] + (1 - floors[word]) * near);
      }
    }
    return places;
  }

  /**
   * A place without any of the weightier half of the words cannot win.
   * @param {number[][]} lists
   */
  #centres(lists) {
    const held = [...lists.keys()]
      .filter(word => lists[word].length)
      .sort((a, b) => this.shares[b] - this.shares[a]);
    let left = held.reduce((sum, word) => sum + this.shares[word], 0) * T.centres;
    const telling = held.filter(word => {
      left -= this.shares[word];
      return left + this.shares[word] > 0;
    });
    return telling.flatMap(word => lists[word]).sort((a, b) => a - b);
  }
}

/**
 * Where a phrase begins in a document. A compound's parts share one position.
 * @param {Phrase} phrase
 * @param {number} doc
 */
export function phrasePlaces(phrase, doc) {
  const [first, ...rest] = phrase;
  let ends = first.word.placesIn(doc).map(start => [start, start]);
  for (const [at, { word, gap, mayJoin }] of rest.entries()) {
    const places = new Set(ends.length ? word.placesIn(doc) : []);
    const steps = mayJoin && word !== phrase[at].word ? [gap, 0] : [gap];
    ends = ends.flatMap(([start, end]) =>
      steps.filter(step => places.has(end + step)).map(step => [start, end + step])
    );
  }
  return ends.map(([start]) => start);
}

/**
 * @param {Phrase} phrase
 * @param {number} doc
 */
export const holdsPhrase = (phrase, doc) =>
  phrase.every(({ word }) => word.isIn(doc)) &&
  // Stop words have no places, so a phrase of nothing else asks only for the words.
  (phrase.length < 2 || !phrase[0].word.placesIn(doc).length || phrasePlaces(phrase, doc).length > 0);
