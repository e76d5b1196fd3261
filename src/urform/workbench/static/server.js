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
    "X-Urform-Project": model.key ?? "",
    "Content-Type": isFile ? "application/octet-stream" : "application/json",
  };
  const sent = body === undefined ? {} : { method: "POST", body: isFile ? body : JSON.stringify(body) };
  const response = await fetch(`/api/${path}`, { headers, ...sent }).catch(() => {
    throw new Refusal("The workbench has stopped. Your earlier edits are saved: start it again with “urform open”.");
  });
  if (response.ok) return response;
  const { error } = await response.json();
  if (response.status === 409) await showRefused(error);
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

let hasEvidence = false;

export async function loadState() {
  const state = await ask("state");
  if (state.welcome) return state;
  const columns = Object.entries(state.words);
  const words = (state.words.id ?? []).map((_, row) => {
    const word = {};
    for (const [name, cells] of columns) if (cells[row] !== null) word[name] = cells[row];
    return word;
  });
  model.load({ ...state, words });
  [hasEvidence, edited] = [false, 0];
  return state;
}

const take = (answer) => (answer.reload ? loadState() : model.apply(answer));

// Take in the changes that this page did not make, unless it has become `busy` while they were on their way.
export async function catchUp(busy) {
  const answer = await ask(`changes?since=${model.revision}`);
  if (busy()) return false;
  await take(answer);
  return true;
}

let fetching = null;

// The first page does without the evidence for proto-forms and laws. Views that show it wait for this.
export async function withEvidence() {
  while (!hasEvidence) {
    fetching ??= fetchEvidence().finally(() => (fetching = null));
    await fetching;
  }
}

async function fetchEvidence() {
  const { revision } = model;
  const answer = await ask(`changes?since=${revision}&evidence=1`);
  if (revision !== model.revision) return;
  await take(answer);
  hasEvidence = !answer.reload;
}

async function showRefused(error) {
  const { key } = model;
  await loadState();
  if (key === model.key) return show().then(() => dispatchEvent(new Event("revised")));
  sessionStorage.setItem("notice", error);
  history.replaceState(null, "", location.pathname);
  location.reload();
}

function show() {
  dispatchEvent(new Event("changed"));
  return redraw();
}

let queue = Promise.resolve();
let edited = 0;

// Changes go one at a time, so that each names the revision that the one before it made.
export function inTurn(action) {
  const result = queue.then(action);
  queue = result.catch(() => {});
  return result;
}

// Save a change and show it. `saved` runs in between, to tidy the view or move on.
export function change(path, body = {}, saved = null, { draw = show } = {}) {
  const seen = model.revision;
  return inTurn(async () => {
    // An update that came in after the click was not seen, while this page's own edits were.
    const revision = Math.max(seen, edited);
    const answer = await (body instanceof File ? withFile(path, body, { revision }) : ask(path, { ...body, revision }));
    await take(answer);
    edited = model.revision;
    saved?.(answer);
    await draw();
    dispatchEvent(new Event("revised"));
    return answer;
  });
}
