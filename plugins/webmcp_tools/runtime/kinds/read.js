import { defineTool, ROOT } from "../call.js";
import { findPage } from "../read/locate.js";
import { cutPart, pickSections } from "../read/parts.js";
import { withSite } from "../site.js";

// convert/links.py marks each link that depends on where the site is served.
const MARKED_LINK = /\ufdd0(\ufdd2?)(.*?)\ufdd1/g;

/**
 * @param {string} markdown
 * @param {string} pageUrl
 */
const withAbsoluteLinks = (markdown, pageUrl) =>
  markdown.replace(MARKED_LINK, (_, fromRoot, address) => {
    try {
      return new URL(fromRoot ? ROOT + address : address, pageUrl).href;
    } catch {
      return address;
    }
  });

export default defineTool(({ url, section, offset = 0, max_chars }, call) =>
  withSite(call, async site => {
    const [, address, fragment] = /^([^#]*)#?(.*)$/s.exec(url?.trim() ?? "") ?? [];
    const page = structuredClone(await findPage(site, address || location.origin + location.pathname));
    const pageUrl = ROOT + page.url;
    // A text fragment says where to scroll to, not what to read.
    const wanted = section ?? fragment.split(":~:")[0];
    const picked = wanted ? pickSections(page.sections, wanted) : page.sections;
    const whole = withAbsoluteLinks(picked.map(([, , , markdown]) => markdown).join(""), pageUrl);
    return {
      ...page,
      url: pageUrl,
      sections: page.sections.slice(1).map(([name]) => name),
      ...cutPart(whole.trimEnd(), offset, max_chars)
    };
  })
);
