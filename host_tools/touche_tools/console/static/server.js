// The line to the console.

const PATIENCE_MS = 60_000;
const gone = document.getElementById("gone");

// Never throws: silence is an answer with status 0.
export async function ask(url, options = {}) {
  try {
    const response = await fetch(url, {
      headers: { "X-Touche-Script": "1" },
      signal: AbortSignal.timeout(PATIENCE_MS),
      ...options,
    });
    const { ok, status, redirected } = response;
    const isRepeat = response.headers.has("X-Touche-Repeated");
    return { ok, status, redirected, isRepeat, url: response.url, text: await response.text() };
  } catch {
    return { ok: false, status: 0, text: gone.dataset.text };
  }
}

export function pageOf(answer) {
  return new DOMParser().parseFromString(answer.text, "text/html");
}

// A page that has stopped being true must say so.
export function showHealth(answer) {
  gone.hidden = answer.ok;
  gone.textContent = answer.ok ? "" : answer.text;
}
