// Cutting a word into morphemes, and joining them again.
import { button, h, ipa, joined } from "shared/dom.js";
import { model } from "shared/model.js";
import { sound } from "shared/sounds.js";
import { decide } from "bench/controls.js";

const isBoundary = (token) => token === "+" || token === "_";
const soundsOf = (tokens) => String(tokens.split(" ").filter((token) => !isBoundary(token)));

export function cutter(word, saved) {
  const tokens = (word.whole ?? word.tokens).split(" ");
  const cut = (changed) => decide("words/cut", { id: word.of ?? word.id, tokens: changed.join(" ") }, saved);
  const suggested = word.cuts !== tokens.join(" ") && soundsOf(word.cuts ?? "") === soundsOf(tokens.join(" "));
  const offer =
    suggested && button(["Cut as ", ipa(joined(word.cuts))], () => cut(word.cuts.split(" ")), { class: "small" });
  const part = (token, at) => {
    const [before, after] = [tokens.slice(0, at).join(""), tokens.slice(at + isBoundary(token)).join("")];
    const joint = (sign, verb, changed) =>
      button(sign, () => cut(changed), {
        class: "bare joint",
        "aria-label": `${verb} ${before} ${after}`,
        title: verb,
      });
    if (isBoundary(token)) return joint(token, "Join", tokens.toSpliced(at, 1));
    return [at > 0 && !isBoundary(tokens[at - 1]) && joint("·", "Cut", tokens.toSpliced(at, 0, "+")), sound(token)];
  };
  return tokens.length > 1 && h("span.cutter", h("span.muted", "Cut or join morphemes "), tokens.map(part), " ", offer);
}

// For a project of whole words in which some have boundaries.
export const morphemeOffer = (words) =>
  !model.morphemes &&
  words.some((word) => word.tokens.split(" ").some(isBoundary)) &&
  button("Judge morphemes", () => decide("words/morphemes", {}), {
    class: "small",
    title: "Give each morpheme of every word a set of its own, in place of whole words",
  });
