"""Integer ids for words and cognate sets, from whatever the file has."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import combinations, count, pairwise
from statistics import fmean

from urform.core.errors import InputError
from urform.formats.cells import is_missing
from urform.formats.entries import Entries

_INTEGER = re.compile(r"([-+]?\d{1,18})(?:[.,]0+)?")
_BETWEEN_LABELS = re.compile(r"\s*[&,;/\n]\s*")
_VERDICTS = dict.fromkeys(["loan", "loanword", "lw", "borrowed", "borrowing"], -1) | dict.fromkeys(
    ["no", "none", "false", "unique", "isolate", "singleton"], 1
)
_LETTER_VERDICTS = {"l": -1, "n": 1, "x": 1}  # unless the sets have letters for names


def word_ids(entries: Entries, origins: Sequence[int]) -> tuple[Sequence[str], bool]:
    """An id for each word, given the entry of each; and whether some of the file's ids could not serve."""
    given = entries.columns.get("ID")
    if given is None:
        return list(map(str, range(1, len(origins) + 1))), False
    lines = "\n".join(given)
    is_plain = lines.count("\n") < len(given) and re.fullmatch(r"(?:[1-9][0-9]{0,17}\n)*+", lines + "\n")
    cleaned = given if is_plain else [_integer(cell) or cell for cell in given]
    if len(set(cleaned)) < len(cleaned):
        _refuse_repeated(entries, cleaned)
    usable = given if is_plain else [cell if _integer(cell) and int(cell) > 0 else "" for cell in cleaned]
    if is_plain and len(origins) == len(set(origins)) == len(given):
        return given, False
    fresh = map(str, count(max(map(int, filter(None, usable)), default=0) + 1))
    ids = [(origin != previous and usable[origin]) or next(fresh) for previous, origin in pairwise([-1, *origins])]
    return ids, any(cell and not own for cell, own in zip(cleaned, usable, strict=True))


def labels_in(cell: str) -> list[str]:
    """`1 & 2` and `A/B` are two labels, but `who/what-1` is one."""
    if cell.isalnum() or _integer(cell):
        return [cell]
    parts = _BETWEEN_LABELS.split(cell)
    parts = parts if len(parts) > 1 or not re.fullmatch(r"[\d +]+", cell) else re.findall(r"\d+", cell) or [cell]
    return parts if all(re.fullmatch(r"-?\d+\w?\??|\w\d*\??|\?", part) for part in parts) else [cell]


def without_verdicts(labels: Sequence[str]) -> tuple[Sequence[str], dict[int, int]]:
    """The labels that name sets, and by position a sign for each word said to be a loan (-1) or to stand alone (1)."""
    meant = {label: "" if label in ("NA", "NaN", "nan", "null") else label.strip("? ") for label in set(labels)}
    letters = {own.lower() for own in meant.values() if own.isalpha() and len(own) == 1}
    verdicts = _VERDICTS | (_LETTER_VERDICTS if letters <= {"y", *_LETTER_VERDICTS} else {})
    signs = {label: verdicts[own.lower()] for label, own in meant.items() if own.lower() in verdicts}
    if not signs and all(label == own or is_missing(label) for label, own in meant.items()):
        return labels, {}
    meant |= dict.fromkeys(signs, "")
    return [meant[label] for label in labels], {at: signs[label] for at, label in enumerate(labels) if label in signs}


def set_ids(labels: Sequence[str], scopes: Sequence[str] | None) -> tuple[list[str], bool]:
    """Integers for the labels, 0 for none, and whether any differs from its label. A negative id stays negative.

    With `scopes`, each word's concept or sheet, a label counts only within its own.
    """
    plain = {label: "0" if is_missing(label) else _integer(label) or _folded(label) for label in dict.fromkeys(labels)}
    if scopes is not None:
        keys = [(scope, plain[label]) for scope, label in zip(scopes, labels, strict=True)]
        unsigned = dict.fromkeys((scope, _unsigned(label)) for scope, label in keys if label != "0")
        number = dict(zip(unsigned, count(1)))
        signs = {label: "-" * (label != _unsigned(label)) for label in plain.values()}
        return [label if label == "0" else f"{signs[label]}{number[c, _unsigned(label)]}" for c, label in keys], True
    named = [label for label in dict.fromkeys(plain.values()) if not _INTEGER.fullmatch(label)]
    if named:
        highest = max((abs(int(label)) for label in plain.values() if _INTEGER.fullmatch(label)), default=0)
        fresh = dict(zip(named, map(str, count(highest + 1)), strict=False))
        plain = {label: fresh.get(own, own) for label, own in plain.items()}
    return list(map(plain.__getitem__, labels)), bool(named)


def restart_in_each_concept(
    labels: Sequence[str], concepts: Sequence[str], doculects: Sequence[str], tokens: Sequence[str]
) -> bool:
    """Whether labels recur in many concepts, on words that are unlike even within a language."""
    pairs = dict.fromkeys(zip(labels, concepts, strict=True))
    empty = {own for own in set(labels) if own == "0" or (not own.isalnum() and (is_missing(own) or own[0] == "-"))}
    spread = Counter(label for label, _ in pairs if label not in empty)
    if not spread:
        return False
    label, reach = spread.most_common(1)[0]
    is_widespread = 2 * reach > len({concept for own, concept in pairs if own not in empty})
    # An etymon may have many glosses too, but then few words share a gloss.
    are_few = spread.total() > 2 * len(spread) and len(labels) >= 2 * len(set(concepts))
    if reach < 2 or not (is_widespread or are_few):
        return False
    from rapidfuzz.distance.Levenshtein import normalized_similarity

    words = sorted((d, c, t) for own, d, c, t in zip(labels, doculects, concepts, tokens, strict=True) if own == label)
    pairs_of_words = [(a, b) for a, b in pairwise(words) if a[1] != b[1]]
    if within := [(a, b) for a, b in pairs_of_words if a[0] == b[0]]:
        return 2 * sum(normalized_similarity(a[2].split(), b[2].split()) >= 0.6 for a, b in within) < len(within)
    return reach > 2 and fmean(normalized_similarity(a[2].split(), b[2].split()) for a, b in pairs_of_words) < 0.3


def count_from_zero(labels: Sequence[str], concepts: Sequence[str], tokens: Sequence[str], is_cogid: bool) -> bool:
    """Whether 0 names a set like any other, and does not mean not judged: its words resemble each other.

    In LingPy's `COGID` that takes more: small numbers, and 0 beside them in most concepts.
    """
    if "0" not in labels:
        return False
    from rapidfuzz.distance.Levenshtein import normalized_similarity

    words: dict[str, tuple[list[list[str]], list[list[str]]]] = {}
    for label, concept, own in zip(labels, concepts, tokens, strict=True):
        if not is_missing(label) and len(side := words.setdefault(concept, ([], []))[label != "0"]) < 8:
            side.append(own.split())
    mixed = [own for own in words.values() if all(own)]
    others = {(label, concept) for label, concept in zip(labels, concepts, strict=True) if label not in ("", "0")}
    restarts = len(others) >= 1.5 * len({label for label, _ in others}) > 0
    if is_cogid and not (restarts and 2 * len(mixed) >= len({concept for _, concept in others})):
        return False
    if not restarts and len(others) > len(words) / 2 and sum(bool(zeros) for zeros, _ in words.values()) > 1:
        return False  # numbered through the list, with some words left open
    sample = (mixed if any(len(zeros) > 1 for zeros, _ in mixed) else list(words.values()))[:200]
    within = [normalized_similarity(*pair) for zeros, _ in sample for pair in pairwise(zeros)]
    across = [normalized_similarity(*pair) for own in sample for pair in zip(*own, strict=False)]
    if not within or not others:
        return restarts and not is_cogid
    return fmean(within) > fmean(across or [0.2]) + (0.04 if restarts else 0.12)


def restart_in_each_sheet(labels: Sequence[str], concepts: Sequence[str], sheets: Sequence[str]) -> bool:
    """Whether most of one sheet's labels stand for other concepts in another."""
    by_sheet: dict[str, dict[str, set[str]]] = {}
    for label, concept, sheet in zip(labels, concepts, sheets, strict=True):
        if label != "0" and not is_missing(label):
            by_sheet.setdefault(sheet, {}).setdefault(label, set()).add(concept)
    return any(
        2 * sum(a[label].isdisjoint(b[label]) for label in a.keys() & b.keys()) > min(len(a), len(b))
        for a, b in combinations(by_sheet.values(), 2)
    )


def _integer(cell: str) -> str:
    """The integer in the cell, which a spreadsheet may have written as `12.0`; nothing if there is none."""
    match = _INTEGER.fullmatch(cell)
    return str(int(match[1])) if match else ""


def _unsigned(label: str) -> str:
    return label.lstrip("-") if _INTEGER.fullmatch(label) else label


def _folded(label: str) -> str:
    """`Hand-1` is `hand-1`, but where the alphabet runs out, `a` goes on after `Z`."""
    return label.lower() if sum(map(str.isalpha, label)) > 2 else label


def _refuse_repeated(entries: Entries, ids: Sequence[str]) -> None:
    first: dict[str, int] = {}
    for index, cell in enumerate(ids):
        if cell and first.setdefault(cell, index) != index:
            cause = f"The id {cell} is repeated: row {entries.rows[first[cell]]} has it too."
            remedy = "Give each word its own id, or leave the column out with --skip ID."
            raise InputError(cause, remedy, entries.place(index, "ID"))
