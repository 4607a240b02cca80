// Fetch text from hosts that fail in every way.

const STALL_MS = 10_000;

/**
 * @param {string} url
 * @param {RequestCache} cache
 */
export async function download(url, cache) {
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
    const response = await fetch(url, { cache, signal: request.signal });
    // The body of an error is read too, or its request would stay open.
    const reader = /** @type {ReadableStream<Uint8Array>} */ (response.body).getReader();
    const decoder = new TextDecoder();
    let text = "";
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      expectProgress();
      text += decoder.decode(chunk.value, { stream: true });
    }
    if (response.ok) return text;
    cause = `HTTP ${response.status}`;
  } catch {
    if (request.signal.aborted) throw new DOMException("it stalled", "TimeoutError");
  } finally {
    clearTimeout(timer);
  }
  throw new Error(cause);
}
