// Shows a form's faults, changes and odds as the master types. The console works them all out.

import { ask, pageOf, showHealth } from "/static/server.js";

const TYPING_MS = 300;
const AGAIN_MS = 500; // while the odds are being worked out
let timer;
let latest = 0;
let isChanged = false;
let odds;
let added;
let tab; // that waits for the simulated badges

document.addEventListener("input", ({ target }) => {
  if (target.form?.id !== "draft") return;
  if (!target.closest("#odds")) {
    isChanged = true;
    document.getElementById("saved")?.remove();
  }
  previewIn(TYPING_MS);
});

document.addEventListener("submit", ({ submitter }) => {
  added = submitter?.name === "add" ? submitter.value : null;
  // They take seconds to start, and a browser opens a tab only at the press itself.
  const words = submitter?.dataset.working;
  if (words && !tab && (tab = open())) tab.document.title = tab.document.body.textContent = words;
});

addEventListener("beforeunload", (event) => isChanged && event.preventDefault());

// A press replaces <main>, unless it is refused.
new MutationObserver(arrived).observe(document.body, { childList: true });
new MutationObserver(settled).observe(document.body, { attributeFilter: ["class"] });
arrived();

function settled() {
  if (document.body.classList.contains("sending")) return;
  tab?.close();
  tab = null;
}

function arrived() {
  const form = document.querySelector("[data-address]");
  history.replaceState(null, "", form.dataset.address);
  const trial = document.getElementById("trial");
  if (trial && tab) [tab.location, tab] = [trial.href, null];
  if (form.id !== "draft" || form.hasAttribute("data-saved")) isChanged = false;
  if (form.id !== "draft") return;
  if (odds) document.getElementById("odds").replaceWith(odds);
  const fresh = added && document.getElementById(added);
  const row = fresh?.querySelector(":scope > .one:last-of-type") ?? fresh;
  (row?.querySelector("input:not([type=hidden]), select") ?? row)?.focus();
  previewIn(0);
}

function previewIn(ms) {
  const mine = ++latest;
  clearTimeout(timer);
  timer = setTimeout(() => preview(mine), ms);
}

async function preview(mine) {
  const form = document.getElementById("draft");
  if (!form) return;
  const body = new URLSearchParams(new FormData(form));
  const answer = await ask(form.dataset.preview, { method: "POST", body });
  if (mine !== latest || !form.isConnected) return;
  showHealth(answer);
  if (!answer.ok) return;
  const fresh = pageOf(answer);
  const isStale = !fresh.querySelector("#odds[data-follows]");
  const isPending = fresh.querySelector("#odds[data-pending]");
  for (const next of fresh.querySelectorAll("[data-follows]")) renew(next);
  odds = document.getElementById("odds");
  odds.classList.toggle("stale", isStale || (isPending && !odds.hasAttribute("data-pending")));
  isChanged = Boolean(document.querySelector("#outlook[data-changed]")) && isChanged;
  if (isPending) previewIn(AGAIN_MS);
}

function renew(next) {
  const old = document.getElementById(next.id);
  if (!old || old.isEqualNode(next)) return;
  // Old figures, dimmed, say more than none.
  if (next.hasAttribute("data-pending") && old.querySelector(".headline")) return;
  const focused = old.contains(document.activeElement) && document.activeElement;
  if (focused && next.id !== "odds") return;
  old.replaceWith(next);
  if (focused) next.querySelector(`[name="${focused.name}"]`)?.focus();
}
