// The words, sets and results that every view reads.
import { grouped, joined } from "shared/dom.js";

export const plain = (text) =>
  text
    .normalize("NFD")
    .replace(/[\p{M}\s*]/gu, "")
    .toLowerCase();

class Model {
  colours = new Map();

  load(data) {
    Object.assign(this, { words: new Map(), sets: new Map(), colours: new Map() });
    this.apply(data);
  }

  // Take in some words and sets, and whatever else has changed.
  apply({ words, sets, colours, removed = [], ...rest }) {
    Object.assign(this, rest);
    for (const id of removed) this.words.delete(id);
    for (const word of words) this.words.set(word.id, word);
    for (const [key, set] of Object.entries(sets)) {
      if (set) this.sets.set(Number(key), { ...set, id: Number(key) });
      else this.sets.delete(Number(key));
    }
    for (const [sound, colour] of Object.entries(colours)) this.colours.set(sound, colour);
    this.concepts = grouped(this.words.values(), (word) => word.concept);
    this.languages = [...grouped(this.words.values(), (word) => word.language).keys()];
    // In the order of the tree, related languages stand together.
    const leaves = this.results?.tree.filter((node) => node.leaf).map((node) => node.name) ?? [];
    const present = new Set(this.languages);
    this.rank = new Map(
      [...new Set([...leaves.filter((name) => present.has(name)), ...this.languages])].map((name, at) => [name, at]),
    );
    this.languages = [...this.rank.keys()];
  }

  inOrder(words) {
    return [...words].sort((a, b) => this.rank.get(a.language) - this.rank.get(b.language) || a.id - b.id);
  }

  members(set) {
    return this.inOrder(set.words.map((id) => this.words.get(id)));
  }

  conceptOf(set) {
    const meanings = grouped(set.words, (id) => this.words.get(id).concept);
    return [...meanings].sort((a, b) => b[1].length - a[1].length)[0][0];
  }

  // The largest first.
  setsOf(concept) {
    const ids = new Set((this.concepts.get(concept) ?? []).map((word) => word.cogid));
    return [...ids]
      .map((id) => this.sets.get(id))
      .filter(Boolean)
      .sort((a, b) => b.words.length - a.words.length || a.id - b.id);
  }

  // Whether the linguist has yet to answer a doubt. To confirm a word's set does not say whether it was borrowed.
  isOpen({ kind, cogid, word: id }) {
    const [set, word] = [this.sets.get(cogid), this.words.get(id)];
    if (!set || (id && word?.cogid !== cogid)) return false;
    if (kind === "alignment") return !set.aligned;
    if (kind === "loan") return !word.inherited;
    return word ? !word.decided : !set.proto?.known;
  }

  // Whether a word's concept, form, segments or proto-form hold the query, whatever their case and diacritics.
  finder(query) {
    const wanted = plain(query);
    return (word) => {
      word.text ??= [word.concept, word.form, joined(word.tokens)].map(plain).join(" ");
      const set = this.sets.get(word.cogid);
      if (set) set.text ??= plain(set.proto?.tokens ?? "");
      return word.text.includes(wanted) || set?.text.includes(wanted) || wanted === `#${word.cogid}`;
    };
  }
}

export const model = new Model();
export const written = (word) => word.form || joined(word.tokens);
