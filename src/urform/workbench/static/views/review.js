// The doubtful decisions, each with its answers.
import { button, h, ipa, starred } from "shared/dom.js";
import { doubtsView } from "shared/doubts_view.js";
import { model } from "shared/model.js";
import { strip } from "shared/sounds.js";
import { decide } from "bench/controls.js";
import { protoField } from "bench/views/proto_field.js";
import { setChooser } from "bench/views/set_chooser.js";
import { systemControls } from "bench/views/system.js";

const MOST_RIVALS = 3;

function answers({ kind }, set, word, index) {
  // The key is the row's place, so that the keyboard stays there when the next doubt moves up.
  const answer = (label, path, body, place = 0) =>
    button(label, () => decide(`cognates/${path}`, body), { "data-key": `answer ${index} ${place}` });
  if (kind === "cognate")
    return [
      answer(set.words.length > 1 ? "Confirm the set" : "It has no cognate", "confirm", { set: set.id }),
      set.words.length > 1 && answer("Take it out", "move", { words: [word.id] }, 1),
      setChooser("Cognate with", [word.id], "Move", (to) => decide("cognates/move", { words: [word.id], to })),
    ];
  if (kind === "loan")
    return [
      answer("A loan", "loan", { words: [word.id] }),
      answer("Inherited", "loan", { words: [word.id], loan: false }, 1),
    ];
  if (kind === "alignment") {
    const aligned = set.words.map((id) => model.words.get(id)).filter((each) => each.row);
    const body = (own) => ({
      set: set.id,
      ignored: set.ignored,
      rows: aligned.map((each) => (each === word ? own : each.row)),
    });
    const [, , , better] =
      model.results.shifts.find(([id, , now]) => id === (word.of ?? word.id) && now === word.row) ?? [];
    return [
      answer(["Keep ", strip(word.row.split(" "))], "align", body(word.row)),
      better && answer(["Shift to ", strip(better.split(" "))], "align", body(better), 1),
    ];
  }
  if (!set?.proto) return null;
  const rivals = set.proto.alternatives.map(([tokens]) => tokens).filter((tokens) => tokens !== set.proto.tokens);
  return [
    [set.proto.tokens, ...rivals.slice(0, MOST_RIVALS)].map((tokens, place) =>
      answer([!place && "Confirm ", ipa(starred(tokens))], "proto", { set: set.id, tokens }, place),
    ),
    protoField(set, { blank: true }),
  ];
}

export const reviewView = (query) => doubtsView(query, (...about) => h(".buttons", answers(...about)), systemControls);
