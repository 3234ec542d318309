// Keeps a page's regions up to date, and touches only what has changed.

import { ask, pageOf, showHealth } from "./server.js";

const EVERY_MS = 2000;
const REST = 4; // times as long as an answer took, so that many phones cannot swamp the laptop
const SLOWEST_MS = 10_000; // later than that, the page says that it is out of date
let latest = 0;
let pressed;

document.addEventListener("pointerdown", ({ target }) => {
  pressed = target.closest("main button") ?? pressed;
});

// An answer that was asked for before this moment must not be shown after it.
export function forgetAnswers() {
  return ++latest;
}

export async function refresh(selector, options) {
  const mine = forgetAnswers();
  const answer = await ask(location.href, options);
  if (mine !== latest) return;
  showHealth(answer);
  if (!answer.ok) return;
  const fresh = pageOf(answer);
  steadily(() => {
    for (const region of document.querySelectorAll(selector)) {
      const next = fresh.getElementById(region.id);
      if (next) mend(region, next);
    }
  });
}

// The button that was last pressed stays where it is, however much grows or shrinks above it.
export function steadily(change) {
  const top = pressed?.getBoundingClientRect().top;
  change();
  const isInView = top >= 0 && top < innerHeight && pressed.checkVisibility?.() !== false;
  if (isInView && pressed.isConnected) scrollBy(0, pressed.getBoundingClientRect().top - top);
}

export async function keepFresh() {
  let tookMs = 0;
  for (;;) {
    await new Promise((wake) => {
      setTimeout(wake, Math.min(Math.max(EVERY_MS, REST * tookMs), SLOWEST_MS));
      document.onvisibilitychange = wake;
    });
    const isBusy = document.querySelector(".sending");
    if (!document.hidden && !isBusy && document.querySelector("[data-live]")) {
      const began = performance.now();
      await refresh("[data-live]", { signal: AbortSignal.timeout(SLOWEST_MS) });
      tookMs = performance.now() - began;
    }
  }
}

// A node that stays keeps its focus, its selection and a click that is under way.
function mend(old, next) {
  if (old.isEqualNode(next)) return;
  if (old.nodeName === "DETAILS" && next.nodeName === "DETAILS") next.open = old.open;
  if (old.nodeName === "SELECT") return old.replaceWith(next); // a moved option loses its choice
  if (old.ariaBusy && next.nodeName === "FORM") next.ariaBusy = true;
  if (!old.cloneNode().isEqualNode(next.cloneNode())) return old.replaceWith(next);
  const olds = [...old.childNodes].filter((node) => !node.classList?.contains("answer"));
  const nexts = [...next.childNodes];
  nexts.forEach((node, place) => (olds[place] ? mend(olds[place], node) : old.append(node)));
  for (const extra of olds.slice(nexts.length)) extra.remove();
}
