import { defineTool, ROOT } from "../call.js";
import { admission } from "../filters.js";
import { withSite } from "../site.js";

export default defineTool(({ limit, offset = 0, ...filters }, call) =>
  withSite(call, async site => {
    const { total, listing: perFile } = site.manifest;
    const ids = [...Array(total).keys()].filter(await admission(site, filters));
    const results = ids.slice(offset, offset + limit).map(async id => {
      const row = (await site.file("listing", Math.floor(id / perFile)))[id % perFile];
      return { ...row, url: ROOT + row.url, tags: [...row.tags] };
    });
    return {
      total: ids.length,
      results: await Promise.all(results),
      next_offset: offset + limit < ids.length ? offset + limit : null
    };
  })
);
