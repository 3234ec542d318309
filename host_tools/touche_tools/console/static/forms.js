// Sends forms in the background, so that a refusal loses nothing that was typed.

import { forgetAnswers, refresh, steadily } from "./regions.js";
import { ask, pageOf } from "./server.js";

const DONE = 204;
const RELOAD = 205;
const NAME_WANTED = 428;
const SERVER_FAULT = 500;
const DOUBLE_CLICK_MS = 600;
const TYPING_MS = 150;
const READING_MS = 5000;
const naming = document.getElementById("naming");
const confirming = document.getElementById("confirming");
const signature = document.getElementById("signature");
const texts = document.getElementById("gone").dataset;
const unanswered = new Map();
let lastClick = 0;
let typing;

signature.addEventListener("click", () => agrees(naming));

document.addEventListener("input", ({ target: { form } }) => {
  if (!form?.hasAttribute("data-instant")) return;
  clearTimeout(typing);
  typing = setTimeout(() => form.checkValidity() && look(form), TYPING_MS);
});

document.addEventListener("submit", async (event) => {
  const { target: form, submitter } = event;
  if (form.hasAttribute("data-instant")) {
    event.preventDefault();
    return look(form, submitter);
  }
  if ((submitter?.getAttribute("formmethod") ?? form.getAttribute("method")) !== "post") return;
  event.preventDefault();
  // A double click is one press, whatever has come to lie under its second half.
  const busy = naming.contains(form) ? naming : document.body;
  if (busy.classList.contains("sending")) return;
  const request = requestOf(form, submitter);
  busy.classList.add("sending");
  form.ariaBusy = true;
  forgetAnswers();
  if (await isConfirmed(form, submitter, ...request)) await send(form, submitter, ...request);
  await rested();
  // A live form may have been replaced meanwhile, by one that is busy too.
  for (const each of [form, ...busy.querySelectorAll("form")]) each.ariaBusy = null;
  busy.classList.remove("sending");
});

document.addEventListener(
  "click",
  (event) => {
    lastClick = performance.now();
    if (event.detail > 1 && event.target.closest("dialog button")) event.preventDefault();
  },
  { capture: true },
);

// With `data-ask`, the console words the question from what was filled in.
async function isConfirmed(form, submitter, url, options) {
  let question = submitter?.dataset.confirm ?? form.dataset.confirm;
  if (form.hasAttribute("data-ask")) {
    const answer = await ask(`${url}?${options.body}`);
    if (!answer.ok) {
      form.querySelector(".answer")?.remove();
      showRefusal(form, answer.text);
      return false;
    }
    question = answer.text;
  }
  confirming.querySelector("p").textContent = question;
  return !question || agrees(confirming);
}

function rested() {
  return new Promise((done) => setTimeout(done, lastClick + DOUBLE_CLICK_MS - performance.now()));
}

function look(form, submitter) {
  history.replaceState(null, "", `?${new URLSearchParams(new FormData(form, submitter))}`);
  return refresh("[data-region], [data-live]");
}

// A file is the whole body, and the other fields then go in the query.
function requestOf(form, submitter) {
  const action = submitter?.getAttribute("formaction") ?? form.getAttribute("action");
  const url = new URL(action ?? location.href, location.href);
  const fields = [...new FormData(form, submitter)];
  const file = fields.find(([, value]) => value instanceof File)?.[1];
  const query = new URLSearchParams(fields.map(([key, value]) => [key, value.name ?? value]));
  if (file) url.search = query;
  return [url, { method: "POST", body: file ?? query }];
}

// While no answer has come, pressing again repeats the same press, and the console acts on it once.
async function sendOnce(url, options) {
  const press = `${url} ${options.body.lastModified ?? options.body}`;
  const id = unanswered.get(press) ?? crypto.getRandomValues(new Uint32Array(4)).join("-");
  const marked = new URL(url);
  marked.searchParams.set("once", id);
  const answer = await ask(marked, options);
  if (answer.status && answer.status < SERVER_FAULT) unanswered.delete(press);
  else unanswered.set(press, id);
  return answer;
}

async function send(form, submitter, url, options) {
  // What was said of an earlier press is not about this one.
  steadily(() => document.querySelectorAll(".answer, [role=status]").forEach((it) => it.remove()));
  let answer = await sendOnce(url, options);
  if (answer.status === NAME_WANTED && (await agrees(naming))) answer = await sendOnce(url, options);
  if (!answer.ok) return showRefusal(form, answer.status ? answer.text : texts.noAnswer);
  const remark = answer.isRepeat ? texts.repeated : submitter?.dataset.after;
  if (remark) {
    const notice = tell(form, "good", remark);
    setTimeout(() => steadily(() => notice.remove()), READING_MS);
  }
  if (naming.contains(form)) {
    signature.textContent = options.body.get("name");
    return naming.close("yes");
  }
  if (answer.status === RELOAD) return location.reload();
  if (answer.status === DONE) return refresh("[data-live]");
  if (answer.redirected && new URL(answer.url).pathname !== location.pathname) {
    await rested();
    return location.assign(answer.url);
  }
  if (answer.redirected) history.replaceState(null, "", answer.url);
  forgetAnswers();
  document.querySelector("main").replaceWith(pageOf(answer).querySelector("main"));
}

function showRefusal(form, text) {
  // A browser refuses to send a file that has changed since it was chosen.
  for (const input of form.querySelectorAll("[type=file]")) input.value = "";
  tell(form, "bad", text);
}

function tell(form, tone, text) {
  const notice = document.createElement("p");
  notice.className = `notice answer ${tone}`;
  notice.role = "alert";
  notice.textContent = text;
  form.append(notice);
  notice.scrollIntoView({ block: "nearest" });
  return notice;
}

function agrees(dialog) {
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((done) => (dialog.onclose = () => done(dialog.returnValue === "yes")));
}
