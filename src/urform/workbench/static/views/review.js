// The doubtful decisions, each with its answers.
import { button, starred } from "shared/dom.js";
import { doubtsView } from "shared/doubts_view.js";
import { decide } from "bench/controls.js";

function answers({ kind }, set, word, index) {
  // The key is the row's place, so that the keyboard stays there when the next doubt moves up.
  const answer = (label, path, body, place = 0) =>
    button(label, () => decide(`cognates/${path}`, body), { "data-key": `answer ${index} ${place}` });
  if (kind === "cognate")
    return [
      answer(set.words.length > 1 ? "Confirm the set" : "It has no cognate", "confirm", { set: set.id }),
      set.words.length > 1 && answer("Take it out", "move", { words: [word.id] }, 1),
    ];
  if (kind === "loan")
    return [
      answer("A loan", "loan", { words: [word.id] }),
      answer("Inherited", "loan", { words: [word.id], loan: false }, 1),
    ];
  if (kind === "alignment") return null;
  return (
    set.proto && answer(`Confirm ${starred(set.proto.tokens)}`, "proto", { set: set.id, tokens: set.proto.tokens })
  );
}

export const reviewView = (query) => doubtsView(query, answers);
