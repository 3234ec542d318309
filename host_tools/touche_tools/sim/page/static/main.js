// Builds the page, and keeps looking at the table.

import { showAir } from "./air.js";
import { ask } from "./api.js";
import { showControls } from "./controls.js";
import { Device, fitDevices } from "./device.js";
import { Floor } from "./floor.js";
import { showGone, showHint } from "./hint.js";
import { fillTexts, learn, say } from "./texts.js";

const LOOK_MS = 50;
const RETRY_MS = 1000;

const setting = await ask("setting");
const { board, badges, interpreter } = setting;
learn(setting);
fillTexts(document);
const about = setting.charged ? "about_charged" : "about";
document.getElementById("about").textContent = say(about, { board: board.name, interpreter });
Object.assign(document.getElementById("seed"), {
  textContent: say("seed", setting),
  title: say("seed_note", setting),
});
Object.assign(document.getElementById("console"), { href: setting.console, hidden: !setting.console });

const floor = new Floor(setting);
const devices = badges.map((badge, place) => new Device(setting, badge, place));
const shelf = document.getElementById("devices");
shelf.append(...devices.map((device) => device.node));
fitDevices(shelf, devices, board);
addEventListener("resize", () => fitDevices(shelf, devices, board));

let airEdition = -1;

async function look() {
  const frames = devices.map((device) => `&frame=${device.frame}`).join("");
  const view = await ask(`view?air=${airEdition}${frames}`).catch(() => null);
  if (!view) {
    showGone();
    return setTimeout(look, RETRY_MS);
  }
  if (view.run !== setting.run) return location.reload();
  await Promise.all(devices.map((device, place) => device.show(view.badges[place])));
  floor.show(view.badges);
  showControls(view, setting);
  showHint(view, devices);
  if (view.air) showAir(view.air, badges);
  airEdition = view.air_edition;
  setTimeout(look, LOOK_MS);
}

look();
