// Fetch JSON from hosts that fail in every way.

const STALL_MS = 10_000;

export class DownloadError extends Error {
  stalled = false;
}

/** The cache may hold the broken answer for these. */
const failedBefore = new Set();

/**
 * @param {string} url
 * @param {RequestCache} cache
 * @returns {Promise<Json>}
 */
export async function download(url, cache = "default") {
  const request = new AbortController();
  let timer = 0;
  // A slow download may take its time. Only a silent one is given up.
  const expectProgress = () => {
    clearTimeout(timer);
    timer = setTimeout(() => request.abort(), STALL_MS);
  };
  let cause = "the network failed";
  try {
    expectProgress();
    const response = await fetch(url, {
      cache: failedBefore.has(url) ? "no-store" : cache,
      signal: request.signal
    });
    // The body of an error is read too, or its request would stay open.
    const reader = /** @type {ReadableStream<Uint8Array>} */ (response.body).getReader();
    const decoder = new TextDecoder();
    let text = "";
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      expectProgress();
      text += decoder.decode(chunk.value, { stream: true });
    }
    cause = response.ok ? "the host sent something else" : `HTTP ${response.status}`;
    if (!response.ok) throw response;
    return JSON.parse(text);
  } catch {
    failedBefore.add(url);
    const stalled = request.signal.aborted;
    const message = `The site's index did not download (${stalled ? "it stalled" : cause}). Try again.`;
    throw Object.assign(new DownloadError(message), { stalled });
  } finally {
    clearTimeout(timer);
  }
}
