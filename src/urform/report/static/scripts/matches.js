// Marking what a search has found, whatever its case and diacritics.

export const folded = (text) =>
  text
    .normalize("NFD")
    .replace(/[\p{M}\s*]/gu, "")
    .toLowerCase();

// In the parts of `root` that the selector names.
export function markMatches(root, selector, query) {
  const wanted = folded(query);
  const nodes = new Set();
  for (const part of wanted ? root.querySelectorAll(selector) : []) {
    const walker = document.createTreeWalker(part, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) nodes.add(walker.currentNode);
  }
  for (const node of nodes) markText(node, wanted);
  return root;
}

function markText(node, wanted) {
  // For each letter of the folded text, where its character begins and ends, diacritics included.
  const places = [];
  let text = "";
  for (const { 0: character, index } of node.data.matchAll(/.\p{M}*/gsu)) {
    text += folded(character);
    while (places.length < text.length) places.push([index, index + character.length]);
  }
  const at = text.indexOf(wanted);
  if (at < 0) return;
  const range = new Range();
  range.setStart(node, places[at][0]);
  range.setEnd(node, places[at + wanted.length - 1][1]);
  range.surroundContents(document.createElement("mark"));
}

export function unmark(root) {
  for (const mark of root.querySelectorAll("mark")) {
    const parent = mark.parentNode;
    mark.replaceWith(...mark.childNodes);
    parent.normalize();
  }
}
