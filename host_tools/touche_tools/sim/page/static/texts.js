// The page's words, which the simulator sends in the game's language. {name} marks a gap.

let texts = {};

export function learn(setting) {
  document.documentElement.lang = setting.language;
  texts = setting.texts;
}

// Strings and whatever nodes fill the gaps, to be appended: nothing is ever parsed as HTML.
export function phrase(key, gaps = {}) {
  return texts[key].split(/\{(\w+)\}/).map((part, place) => (place % 2 ? gaps[part] : part));
}

export function say(key, gaps) {
  return phrase(key, gaps).join("");
}

export function fillTexts(root) {
  for (const each of root.querySelectorAll("[data-text]")) each.textContent = say(each.dataset.text);
}

export function decimal(number) {
  return number.toLocaleString(document.documentElement.lang, { maximumFractionDigits: 1 });
}

export function clockTime(ms) {
  const seconds = Math.floor(ms / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}
