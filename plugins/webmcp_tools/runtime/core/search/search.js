// One search, in three round trips: the code with the manifest, the query's shards, the results' text.

import { documentFilter, yearRanges } from "../filters.js";
import { findEntry } from "../locate.js";
import { countFacets, countYears } from "./counts.js";
import { lackingWords } from "./hints.js";
import { Query } from "./query.js";
import { loadStatistics, Ranking } from "./rank.js";
import { loadPlaces, lookUp, repair } from "./resolve.js";
import { describeResults, partAt } from "./results.js";
import { T } from "./tuning.js";
import { bestPlaces } from "./within.js";

/**
 * @import { SiteIndex } from "../site-index.js"
 * @import { Word } from "./query.js"
 * @import { Match } from "./rank.js"
 * @import { Found } from "./results.js"
 */

/**
 * By date, undated last.
 * @param {Match[]} matches
 * @param {Manifest} manifest
 * @param {string} sort
 */
function byDate(matches, manifest, sort) {
  const firstDated = yearRanges(manifest)[0]?.start ?? Infinity;
  /** @param {Match} match */
  const key = ({ doc }) => (sort === "newest" ? -doc : doc < firstDated ? 2 * manifest.total - doc : doc);
  return matches.toSorted((a, b) => key(a) - key(b));
}

/**
 * @param {SiteIndex} site
 * @param {Json} input
 * @param {Call} call
 */
export async function searchSite(site, input, call) {
  const {
    query: text,
    limit,
    offset = 0,
    sort = "best",
    match,
    url,
    highlight,
    typing,
    facets,
    ...filters
  } = input;
  const { manifest } = site;
  const query = new Query(text, manifest.stopWords, match ? match === "all" : sort !== "best");
  const [passes, statistics, within] = await Promise.all([
    documentFilter(site, call.tool, filters),
    loadStatistics(site, query),
    url ? findEntry(site, url.trim().replace(/#.*/s, ""), call) : undefined,
    lookUp(site, query)
  ]);
  /** @param {number} doc */
  const admits = doc => (!within || doc === within.id) && passes(doc);
  const rank = () => new Ranking(query, manifest, statistics);
  /** @type {(ranking: Ranking, matches: Match[]) => Found[]} */
  const locate = (ranking, matches) =>
    matches.map(each => ({
      doc: each.doc,
      at: ranking.placeOf(each).at,
      holds: word => word.isIn(each.doc)
    }));

  await repair(site, query, {
    stemmer: call.stemmer,
    isTyping: typing && /[^\s"”»]$/.test(text),
    admits,
    matches: () => rank().matches(admits),
    prefetch() {
      const ranking = rank();
      const top = ranking.best(ranking.matches(admits), offset + limit).slice(offset);
      for (const { doc, at } of locate(ranking, top)) partAt(site, doc, at).catch(() => {});
    }
  });
  const ranking = rank();
  const ordered = [...query.phrases, ...(query.isExact ? query.compounds : [])].filter(phrase => phrase[1]);
  const needsAllPlaces = within || ranking.unplaced > T.unplaced;
  await loadPlaces(site, needsAllPlaces ? query.words : ordered.flat().map(step => step.word));

  const matches = ranking.matches(admits);
  const sections = within && matches.length ? await bestPlaces(site, ranking, within) : undefined;
  const best =
    sections ??
    locate(ranking, ranking.best(matches, Math.max(T.weakTop, sort === "best" ? offset + limit : 0)));
  const isWeak = !best.slice(0, T.weakTop).some(({ doc, at }) => ranking.coverage(doc, at) >= T.weak);
  const shown =
    sections || sort === "best"
      ? best.slice(offset, offset + limit)
      : locate(ranking, byDate(matches, manifest, sort).slice(offset, offset + limit));

  const docs = (sections ?? matches).map(({ doc }) => doc);
  const unmatched = new Set(
    query.words.filter(word => !word.terms.some(term => term.postings.docs.some(admits)))
  );
  const unmatchedWords = lackingWords(query, word => !unmatched.has(word));
  const corrected = query.words.filter(word => word.corrected).map(word => [word.typed, word.corrected]);
  const passageChars = highlight ? 0 : call.tool.options.passageChars;
  const [results, counts] = await Promise.all([
    describeResults(site, ranking, shown, { root: call.root, passageChars, highlight, unmatched }),
    facets && countFacets(site, docs)
  ]);
  return {
    total: docs.length,
    ...(isWeak && { weak: true }),
    ...(corrected.length > 0 && { corrected: Object.fromEntries(corrected) }),
    ...(unmatchedWords.length > 0 && { unmatched: unmatchedWords }),
    ...((query.isExact || highlight) && { years: countYears(manifest, docs) }),
    ...(counts && { facets: counts }),
    results,
    next_offset: offset + limit < docs.length ? offset + limit : null
  };
}
