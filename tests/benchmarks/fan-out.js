/** @param {number[]} widths How many files to fetch at once, level after level. */
globalThis.fanOut = async (...widths) => {
  for (const [level, width] of widths.entries()) {
    const urls = Array.from({ length: width }, (_, number) => `/data.json?${level}-${number}`);
    await Promise.all(urls.map(url => fetch(url).then(response => response.text())));
  }
};
