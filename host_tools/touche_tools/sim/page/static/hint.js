// The line that says what to do next, and the button that glows with it.

import { element, nameTag } from "./elements.js";
import { phrase, say } from "./texts.js";

const line = document.getElementById("hint");
let shown = "";

export function showHint({ hint, speed }, devices) {
  const wanted = JSON.stringify([hint, speed === 0]);
  if (wanted === shown) return;
  shown = wanted;
  const device = devices[hint.badge];
  const button = device?.buttons.find((each) => each.name === hint.button);
  document.querySelector(".wanted")?.classList.remove("wanted");
  button?.node.classList.add("wanted");
  const hasKey = button?.key && matchMedia("(hover: hover)").matches;
  const words = phrase(`hint.${hint.step}`, {
    ...hint,
    name: device && nameTag(device.name, hint.badge),
    key: hasKey ? say("key", button) : "",
  });
  line.dataset.step = hint.step;
  line.replaceChildren(element("span", "", speed === 0 ? `${say("paused")} ` : "", ...words));
}

export function showGone() {
  if (shown === "gone") return;
  shown = line.dataset.step = "gone";
  line.replaceChildren(say("gone"));
}
