import { documentFilter } from "../../runtime/core/filters.js";

/** @type {Kind["run"]} */
export const run = ({ limit, offset = 0, ...filters }, { tool, root, withIndex }) =>
  withIndex(async site => {
    const { total, listingRows: perFile } = site.manifest;
    const ids = [...Array(total).keys()].reverse().filter(await documentFilter(site, tool, filters));
    const results = ids.slice(offset, offset + limit).map(async id => {
      const row = (await site.file("listing", Math.floor(id / perFile)))[id % perFile];
      return { ...row, url: root + row.url };
    });
    return {
      total: ids.length,
      results: await Promise.all(results),
      next_offset: offset + limit < ids.length ? offset + limit : null
    };
  });
