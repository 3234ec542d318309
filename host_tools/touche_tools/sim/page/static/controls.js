// The pace of time, and radio loss.

import { send } from "./api.js";
import { setText } from "./elements.js";
import { clockTime, decimal, say } from "./texts.js";

const speeds = document.querySelectorAll("[data-speed]");
const loss = document.getElementById("loss");

for (const button of speeds) {
  button.addEventListener("click", () => send({ do: "speed", times: +button.dataset.speed }));
}
document.getElementById("step").addEventListener("click", () => send({ do: "step" }));
loss.addEventListener("input", () => send({ do: "loss", share: loss.value / 100 }));

function behind({ speed, real_speed }, { charged }) {
  if (real_speed === null) return "";
  const real = decimal(real_speed < 3 ? real_speed : Math.round(real_speed));
  return say("behind", { speed, real }) + (charged ? ` ${say("faster")}` : "");
}

export function showControls(view, setting) {
  const percent = Math.round(view.loss * 100);
  for (const button of speeds) button.ariaPressed = +button.dataset.speed === view.speed;
  if (!loss.matches(":focus, :active")) loss.value = percent;
  setText(document.getElementById("loss-share"), `${percent}%`);
  setText(document.getElementById("clock"), clockTime(view.now_ms));
  setText(document.getElementById("behind"), behind(view, setting));
}
