"""Characters in NEXUS, with the types, weights and ancestral states of an ASSUMPTIONS block, as PAUP* reads them."""

import string
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise, product
from typing import Any

import numpy as np

from urform.core.characters import Character, CharacterMatrix
from urform.core.errors import InputError, OutputError, Place
from urform.core.tree import Tree
from urform.formats.characters.drafts import Draft
from urform.formats.newick import newick_text
from urform.formats.nexus import block, matrix_command, nexus_text, quoted, taxa_block

_SYMBOLS = string.digits + string.ascii_uppercase + string.ascii_lowercase


def fits_nexus(matrix: CharacterMatrix) -> bool:
    return all(len(character.states) <= len(_SYMBOLS) for character in matrix.characters)


def characters_nexus(matrix: CharacterMatrix, trees: Sequence[Tree] = ()) -> str:
    characters = list(enumerate(matrix.characters, 1))
    most = max((len(character.states) for character in matrix.characters), default=1)
    if not fits_nexus(matrix):
        raise OutputError(
            f"NEXUS has symbols for {len(_SYMBOLS)} states, and a character has {most}.", "Write a table."
        )
    labels = (f"\n    {n} {quoted(c.name)} / {' '.join(map(quoted, c.states))}" for n, c in characters)
    rows = ("".join(_cell(c, c.cells[row]) for _, c in characters) for row in range(len(matrix.languages)))
    data = [
        f"DIMENSIONS NCHAR={len(characters)}",
        f'FORMAT DATATYPE=STANDARD{" RESPECTCASE" * (most > 36)} MISSING=? SYMBOLS="{_SYMBOLS[:most]}"',
        "CHARSTATELABELS" + ",".join(labels),
        matrix_command(matrix.languages, rows),
    ]
    assumptions = [f"USERTYPE type{n} {_step_matrix(c)}" for n, c in characters if _type(c, n).startswith("type")]
    assumptions += [
        "TYPESET * types = " + ", ".join(f"{_type(c, n)}: {n}" for n, c in characters),
        "WTSET * weights = "
        + ", ".join(f"{np.format_float_positional(c.weight, trim='-')}: {n}" for n, c in characters),
    ]
    if ancestral := [f"{_SYMBOLS[c.states.index(c.ancestor)]}: {n}" for n, c in characters if c.ancestor]:
        assumptions.append("ANCSTATES * ancestor = " + ", ".join(ancestral))
    blocks = [taxa_block(matrix.languages), block("CHARACTERS", data), block("ASSUMPTIONS", assumptions)]
    return nexus_text(*blocks, *([trees_block(matrix.languages, trees, rooted=matrix.directed)] if trees else []))


def _cell(character: Character, states: frozenset[str]) -> str:
    symbols = "".join(sorted(_SYMBOLS[character.states.index(state)] for state in states))
    return f"{{{symbols}}}" if len(symbols) > 1 else symbols or "?"


def _type(character: Character, number: int) -> str:
    if character.changes and character.steps.tolist() == [[0, 1], [np.inf, 0]]:
        return "irrev"
    return f"type{number}" if character.changes else "unord"


def _step_matrix(character: Character) -> str:
    """Rows are the states changed from."""
    texts = {0: ".", np.inf: "i"}
    rows = [_SYMBOLS[: len(character.states)], *([texts.get(c, f"{c:.10g}") for c in row] for row in character.steps)]
    return f"(STEPMATRIX) = {len(character.states)}" + "".join("\n    " + " ".join(row) for row in rows)


def trees_block(languages: Sequence[str], trees: Sequence[Tree], *, rooted: bool = True) -> str:
    numbers = {name: str(number) for number, name in enumerate(languages, 1)}
    commands = ["TRANSLATE " + ", ".join(f"{number} {quoted(name)}" for name, number in numbers.items())]
    for index, tree in enumerate(trees, 1):
        text = newick_text(replace(tree, names=tuple(numbers.get(name, "") for name in tree.names)))
        commands.append(f"TREE tree{index} = [&{'R' if rooted else 'U'}] {text[:-1]}")
    return block("TREES", commands)


def parse_nexus(text: str, place: Place | None = None) -> CharacterMatrix:
    """A gap counts as unknown, and a polymorphism as either state."""
    from commonnexus import Nexus

    place = place or Place()
    try:
        nexus = Nexus(text)
        languages, drafts, labels = _read_matrix(nexus.characters, len(text), place)
        commands = [command for name in ("SETS", "ASSUMPTIONS") for b in nexus.blocks.get(name, ()) for command in b]
        _Assumptions(drafts, labels, commands).apply()
    except (ValueError, LookupError, AssertionError, AttributeError, TypeError, RuntimeError, StopIteration) as error:
        remedy = "It needs a DATA or CHARACTERS block whose MATRIX fits its DIMENSIONS and SYMBOLS."
        raise InputError(f"This NEXUS file cannot be read ({str(error)[:200]}).", remedy, place) from error
    return CharacterMatrix(languages, tuple(draft.character(languages) for draft in drafts))


def _read_matrix(data: Any, size: int, place: Place) -> tuple[tuple[str, ...], list[Draft], list[dict[str, str]]]:
    """The languages, the characters, and for each character the state that each symbol stands for."""
    from commonnexus.blocks.characters import GAP

    if data is None:
        raise ValueError("it has no matrix")
    if not 0 < data.DIMENSIONS.nchar <= size or (data.DIMENSIONS.ntax or 0) > size:
        raise ValueError("its dimensions cannot be right")
    matrix, symbols = data.get_matrix(), data.matrix_format.symbols
    if len(matrix) < max(data.get_taxlabels()[0] or 0, 1):
        raise ValueError("the matrix lacks rows")
    names, state_labels = data.get_charstatelabels()
    if len(set(names.values())) < len(names):
        raise ValueError("two characters have the same label")
    drafts, labels = [], []
    for name in names.values():
        own = {symbol: label for symbol, label in state_labels.get(name, {}).items() if label != "_"}
        labels.append({symbol: symbol for symbol in symbols} | (own if len(set(own.values())) == len(own) else {}))
        cells = {taxon: row[name] for taxon, row in matrix.items() if row[name] not in (None, GAP)}
        drafts.append(Draft(name, place, {t: frozenset(labels[-1][s] for s in cell) for t, cell in cells.items()}))
    return tuple(matrix), drafts, labels


class _Assumptions:
    """The commands that are in force: those marked with an asterisk."""

    def __init__(self, drafts: list[Draft], labels: list[dict[str, str]], commands: list[Any]) -> None:
        from commonnexus.tokenizer import TokenType

        self.drafts, self.labels = drafts, labels
        silent = (TokenType.WHITESPACE, TokenType.COMMENT)
        self.commands = [(c.name, [t.text for t in c.iter_payload_tokens() if t.type not in silent]) for c in commands]
        self.sets = {draft.name.upper(): [index] for index, draft in enumerate(drafts)}
        self.sets["ALL"] = list(range(len(drafts)))
        self.user_types: dict[str, list[str]] = {}
        self.default_type = "UNORD"

    def apply(self) -> None:
        types: dict[int, str] = {}
        excluded: list[int] = []
        for command, words in self.commands:
            cut = words.index("=") if "=" in words else 0
            head, body = [word.upper() for word in words[:cut]], words[cut + 1 :]
            if command == "OPTIONS" and "DEFTYPE" in (upper := [word.upper() for word in words]):
                self.default_type = upper[upper.index("DEFTYPE") + 2]
            elif command == "CHARSET" and "VECTOR" not in head:
                self.sets[head[0]] = self._members(body)
            elif command == "USERTYPE" and "CSTREE" not in head:
                self.user_types[head[0]] = body
            elif command == "TYPESET" and "*" in head:
                types = dict(self._values(head, body))
            elif command == "EXSET" and "*" in head:
                excluded = (
                    [i for i, v in self._values(head, body) if v == "1"] if "VECTOR" in head else self._members(body)
                )
            elif command == "WTSET" and "*" in head:
                for index, value in self._values(head, body):
                    self.drafts[index].weight = float(value)
            elif command == "ANCSTATES" and "*" in head:
                for index, value in self._values(head, body):
                    self.drafts[index].ancestor = None if value == "?" else self.labels[index][value]
        for index in excluded:
            self.drafts[index].weight = 0
        for index, draft in enumerate(self.drafts):
            self._set_type(draft, self.labels[index], types.get(index, self.default_type).upper())

    def _values(self, head: list[str], body: list[str]) -> Iterator[tuple[int, str]]:
        """`ord: 1-3 5, unord: 4` or, as a vector, a value for each character."""
        if "VECTOR" in head:
            yield from enumerate(body if len(body) == len(self.drafts) else "".join(body))
            return
        colons = [index for index, word in enumerate(body) if word == ":"]
        for colon, following in pairwise([*colons, len(body) + 1]):
            members = [word for word in body[colon + 1 : following - 1] if word != ","]
            yield from ((index, body[colon - 1]) for index in self._members(members))

    def _members(self, words: list[str]) -> list[int]:
        """`1 4-10\\3 12-.`, and names of characters or sets."""
        found, waiting = [], words[::-1]
        while waiting:
            run, step = self._named(waiting.pop()), 1
            if waiting[-1:] == ["-"]:
                run, waiting = list(range(run[0], self._named(waiting[-2])[0] + 1)), waiting[:-2]
            if waiting[-1:] == ["\\"]:
                step, waiting = int(waiting[-2]), waiting[:-2]
            found += run[::step]
        return found

    def _named(self, word: str) -> list[int]:
        if word == "." or word.isdigit():
            return [range(len(self.drafts))[-1 if word == "." else int(word) - 1]]
        return self.sets[word.upper()]

    def _set_type(self, draft: Draft, labels: dict[str, str], name: str) -> None:
        if name in ("ORD", "IRREV", "IRREV.UP", "IRREV.DOWN"):
            draft.reversible = name == "ORD"
            states, used = list(labels.values()), frozenset[str]().union(*draft.cells.values(), [draft.ancestor or ""])
            last = max((index for index, state in enumerate(states) if state in used), default=0)
            for low, high in pairwise(states[: max(last + 1, 2)]):
                if name != "IRREV.DOWN":
                    draft.add_change(low, high)
                if name in ("ORD", "IRREV.DOWN"):
                    draft.add_change(high, low)
        elif name in self.user_types:
            _set_steps(draft, labels, self.user_types[name])
        elif name != "UNORD":
            remedy = "The types that can be used are unord, ord, irrev and step matrices."
            raise InputError(f"Character {draft.name} has the type {name.lower()}.", remedy, draft.place)


def _set_steps(draft: Draft, labels: dict[str, str], words: list[str]) -> None:
    """Keep the steps of a step matrix that are no sum of others: those are the single changes."""
    size = int(words[0])
    states = [labels[symbol] for symbol in "".join(words[1 : -size * size])]
    steps = np.array([{".": 0, "i": "inf"}.get(word.lower(), word) for word in words[-size * size :]], float)
    steps = np.where(np.eye(size), np.inf, steps.reshape(size, len(states)))
    draft.listed, draft.reversible = dict.fromkeys(states), True
    for a, b in product(range(size), repeat=2):
        if steps[a, b] < (steps[a] + steps[:, b]).min() - 1e-9:
            draft.add_change(states[a], states[b], float(steps[a, b]))
