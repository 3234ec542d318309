// A choice is sent as soon as it is made, and the table stays where it was scrolled to.

const RETRY_MS = 100;
let scrolled = 0;

document.addEventListener("change", ({ target }) => {
  if (target.matches("#upload [type=file], #draft select")) submit(target.form);
});

// Leaving the table sends what was typed in it; a button sends that by itself.
let isTyped = false;
document.addEventListener("input", ({ target }) => (isTyped ||= target.matches("#sheet input")));
document.addEventListener("submit", () => (isTyped = false));
document.addEventListener("click", ({ target }) => {
  if (!isTyped || target.closest("#sheet input, select, button")) return;
  submit(document.getElementById("draft"));
});

document.addEventListener(
  "scroll",
  ({ target }) => target.classList?.contains("scroll") && (scrolled = target.scrollLeft),
  { capture: true },
);

new MutationObserver(() => document.querySelector(".scroll")?.scrollTo(scrolled, 0)).observe(
  document.body,
  { childList: true },
);

// The console's script takes one press at a time.
function submit(form) {
  if (document.body.classList.contains("sending")) setTimeout(submit, RETRY_MS, form);
  else if (form.isConnected) form.requestSubmit();
}
