// Talking to the server. Every request carries the key that came with the page's address.
import { model } from "shared/model.js";
import { redraw } from "shared/router.js";

const given = new URLSearchParams(location.search).get("token");
if (given) {
  localStorage.setItem("token", given);
  history.replaceState(null, "", location.pathname + location.hash);
}

export class Refusal extends Error {}

async function request(path, body) {
  const isFile = body instanceof File;
  const headers = {
    "X-Urform-Token": localStorage.getItem("token") ?? "",
    "Content-Type": isFile ? "application/octet-stream" : "application/json",
  };
  const sent = body === undefined ? {} : { method: "POST", body: isFile ? body : JSON.stringify(body) };
  const response = await fetch(`/api/${path}`, { headers, ...sent }).catch(() => {
    throw new Refusal("The workbench has stopped. Your earlier edits are saved: start it again with “urform open”.");
  });
  if (response.ok) return response;
  const { error } = await response.json();
  if (response.status === 409) await reload();
  throw new Refusal(error);
}

export const ask = async (path, body) => (await request(path, body)).json();
export const withFile = (path, file, parameters = {}) =>
  ask(`${path}?${new URLSearchParams({ name: file.name, ...parameters })}`, file);

export async function download(path, body) {
  const response = await request(path, body);
  const [, encoded, plain] = response.headers
    .get("Content-Disposition")
    .match(/filename\*=UTF-8''(.*)$|filename="?([^"]*)"?$/);
  const href = URL.createObjectURL(await response.blob());
  Object.assign(document.createElement("a"), { href, download: plain ?? decodeURIComponent(encoded) }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export async function loadState() {
  const state = await ask("state");
  if (!state.welcome) model.load(state);
  return state;
}

// Show changes that this page did not make, without losing what is being typed.
export async function reload() {
  await loadState();
  const fields = [...document.querySelectorAll("main input[data-key]:not([type])")];
  const typed = fields.filter((field) => field.value !== field.defaultValue);
  await show();
  for (const { dataset, value } of typed) {
    const field = document.querySelector(`main [data-key="${CSS.escape(dataset.key)}"]`);
    if (!field) continue;
    field.value = value;
    field.setSelectionRange(value.length, value.length);
    field.dispatchEvent(new Event("input"));
  }
}

function show() {
  dispatchEvent(new Event("changed"));
  return redraw();
}

let queue = Promise.resolve();

// Changes go one at a time, so that each names the revision that the one before it made.
export function inTurn(action) {
  const result = queue.then(action);
  queue = result.catch(() => {});
  return result;
}

// Save a change and show it. `saved` runs in between, to tidy the view or move on.
export function change(path, body = {}, saved = null) {
  return inTurn(async () => {
    const { revision } = model;
    const answer = await (body instanceof File ? withFile(path, body, { revision }) : ask(path, { ...body, revision }));
    if (answer.reload) await loadState();
    else model.apply(answer);
    saved?.(answer);
    await show();
  });
}
