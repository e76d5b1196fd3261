// Typing or confirming a set's proto-form.
import { h, joined, put } from "shared/dom.js";
import { decide, form } from "bench/controls.js";

export function protoField(set, { blank = false } = {}) {
  const shown = blank ? "" : joined(set.proto?.tokens ?? "");
  const verb = shown && !set.proto.known ? "Confirm form" : "Set form";
  const save = h("button", verb);
  const input = h("input.ipa", {
    value: shown,
    size: blank ? 8 : 12,
    required: true,
    placeholder: blank && "another",
    "aria-label": "Proto-form",
    "data-key": `proto ${set.id}`,
    oninput: () => put(save, input.value === shown ? verb : "Set form"),
  });
  const submit = () =>
    decide("cognates/proto", {
      set: set.id,
      ...(input.value === shown ? { tokens: set.proto.tokens } : { form: input.value }),
    });
  return form(submit, h("span.ipa", "*"), input, save);
}
