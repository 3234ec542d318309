// A badge's buttons, held and released by pointer or by key.

import { send } from "./api.js";
import { element } from "./elements.js";
import { say } from "./texts.js";

// Each badge gets keys that lie as its buttons do: a column, or a row.
const LAYOUTS = {
  beside: { order: ["ok", "next", "back"], keys: "QAZ WSX EDC RFV TGB YHN UJM".split(" ") },
  below: { order: ["next", "back", "ok"], keys: "QWE IOP ASD JKL ZXC BNM RTY".split(" ") },
};
const PRESSING_KEYS = [" ", "Enter"]; // on the button that has the focus
const byCode = new Map();
const everyButton = [];

class Button {
  #holders = new Set();

  constructor(badge, name, key) {
    Object.assign(this, { badge, name, key });
    const label = element("span", "", say(`button.${name}`));
    const node = element("button", "button", label, key ? element("kbd", "", key) : "");
    this.node = node;
    node.dataset.button = name;
    node.addEventListener("pointerdown", (event) => {
      if (event.button !== 0) return;
      node.setPointerCapture(event.pointerId);
      this.hold(event.pointerId);
    });
    for (const end of ["pointerup", "pointercancel", "lostpointercapture"]) {
      node.addEventListener(end, (event) => this.release(event.pointerId));
    }
    node.addEventListener("contextmenu", (event) => event.preventDefault()); // a long touch
    node.addEventListener("keydown", (event) => {
      if (!PRESSING_KEYS.includes(event.key)) return;
      event.preventDefault(); // or the browser would add a click of its own
      if (!event.repeat) this.hold(event.key);
    });
    node.addEventListener("keyup", (event) => {
      if (!PRESSING_KEYS.includes(event.key)) return;
      event.preventDefault();
      this.release(event.key);
    });
    node.addEventListener("blur", () => PRESSING_KEYS.forEach((each) => this.release(each)));
    node.addEventListener("click", (event) => {
      if (event.detail !== 0) return; // a screen reader has no pointer
      this.hold("click");
      this.release("click");
    });
    everyButton.push(this);
    if (key) byCode.set(`Key${key}`, this);
  }

  hold(holder) {
    if (!this.#holders.size) this.#move("hold");
    this.#holders.add(holder);
  }

  release(holder) {
    if (this.#holders.delete(holder) && !this.#holders.size) this.#move("release");
  }

  letGo() {
    for (const holder of this.#holders) this.release(holder);
  }

  #move(move) {
    this.node.classList.toggle("down", move === "hold");
    send({ do: move, badge: this.badge, button: this.name });
  }
}

export function makeButtons(board, badge) {
  const { order, keys } = LAYOUTS[board.place];
  return order
    .filter((name) => board.buttons.includes(name))
    .map((name) => new Button(badge, name, keys[badge]?.[order.indexOf(name)]));
}

addEventListener("keydown", (event) => {
  const button = byCode.get(event.code);
  if (!button || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  if (!event.repeat) button.hold("key");
});
addEventListener("keyup", (event) => byCode.get(event.code)?.release("key"));
for (const leaving of ["blur", "pagehide"]) {
  addEventListener(leaving, () => everyButton.forEach((button) => button.letGo()));
}
