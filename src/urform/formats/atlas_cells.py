"""What an atlas's cells hold, and the variants in each."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import chain

from urform.core.atlas import Kind, split_variants
from urform.core.errors import InputError, Place
from urform.formats.cells import is_missing, read_cell
from urform.formats.tables import number_in
from urform.sounds.xsampa import from_xsampa

Cells = Sequence[Sequence[str]]  #: by item, then by site

_NO_ANSWER = frozenset(["", "?", "??", "???", "-", "--", "–", "—", "…", "...", "NA", "N/A", "n/a", "#N/A", "NaN"])
_NUMBER = re.compile(r"[-−+]?\d*[.,]?\d+([eE][-+]?\d+)? ?%?")
_LABEL = re.compile(r"[A-Z]{4}")
_XSAMPA_SIGN = re.compile(r"[@\\{&]|_[^a-z]|[a-z][A-Z]|[a-z]:")
_SOUND = re.compile(r"[^\W_]|[^\0-\x7f]|@")


def looks_like_xsampa(sample: Sequence[str]) -> bool:
    signs = sum(bool(_XSAMPA_SIGN.search(cell)) for cell in sample)
    return all(map(str.isascii, sample)) and signs > len(sample) / 4


def are_numbers(cells: Iterable[str]) -> bool:
    """Whether the cells that say anything begin with digits, as amounts, dates and coordinates do."""
    return {bool(re.match(r"[-−+]?\d", cell)) for cell in cells if cell not in _NO_ANSWER} == {True}


def guess_kind(cells: Cells, sample: Sequence[str], place: Place) -> Kind:
    """Numbers; categories if there are labels in capitals, or unlike words in plain letters; else transcriptions."""
    answers = [variant for cell in sample for variant in split_variants(cell) if variant not in _NO_ANSWER]

    def share(test: Callable[[str], object]) -> float:
        return sum(bool(test(answer)) for answer in answers) / max(len(answers), 1)

    if share(_NUMBER.fullmatch) > 0.8:
        if _are_codes(cells):
            cause = "Every item's values run 1, 2, 3 and so on: they may be codes for variants, or amounts."
            raise InputError(cause, "Say which, with --kind categorical or --kind numeric.", place)
        return "numeric"
    is_plain = share(str.isascii) > 0.95 and not _differ_by_sounds(cells)
    return "categorical" if share(_LABEL.search) > 0.02 or is_plain else "transcribed"


def _differ_by_sounds(cells: Cells) -> bool:
    """Whether most of an item's different answers are single words, and a letter or two from another of them."""
    from rapidfuzz.distance.Levenshtein import distance

    near = []
    for item in cells[:: len(cells) // 50 + 1]:
        answers = sorted({own.strip() for cell in item[:200] for own in split_variants(cell)} - _NO_ANSWER)[:30]
        for own in answers if len(answers) > 1 else ():
            is_word = len(own) > 2 and own.islower() and not re.search(r"[\s\d]", own)
            near.append(is_word and any(0 < distance(own, other) <= min(2, len(own) // 2) for other in answers))
    return sum(near) > 0.6 * len(near) > 3


def splitter(kind: Kind, cells: Cells, *, xsampa: bool = False) -> Callable[[str], list[str]]:
    """The function from a cell to its variants."""
    if kind == "numeric":
        return _numbers
    if kind == "transcribed":
        return _from_xsampa if xsampa else _transcriptions
    labels = Counter(label.strip() for cell in chain.from_iterable(cells) for label in split_variants(cell))
    # One letter may be a code in which case matters. Longer labels take their commonest case.
    commonest = {label.casefold(): label for label in sorted(labels, key=lambda label: (labels[label], label))}
    spellings = {label: commonest[label.casefold()] if len(label) > 1 else label for label in labels}
    missing = _NO_ANSWER - {"-", "–"} if "+" in labels else _NO_ANSWER
    meant = {label: [spelling] for label, spelling in spellings.items() if label not in missing}
    for label in meant:
        # `pail, bucket` is two variants if each also occurs alone; else it may be one label, as `zär/zer` always is.
        parts = re.split(r" *[,;] *", label.casefold())
        if len(parts) > 1 and all(part in commonest and part not in missing for part in parts):
            meant[label] = [commonest[part] for part in parts]
    return partial(_labels, meant)


def _transcriptions(cell: str) -> list[str]:
    """A variant that is given twice counts twice. Braces enclose weak sounds, as in LAMSAS, and not notes."""
    if cell in _NO_ANSWER:
        return []
    if cell.isalpha():  # most cells, and much faster
        return [cell]
    parts = split_variants(cell.replace("{", "").replace("}", ""))
    return [form for part in parts for form in read_cell(part.strip()).forms if _SOUND.search(form)]


def _from_xsampa(cell: str) -> list[str]:
    return [] if is_missing(cell) else _transcriptions(unicodedata.normalize("NFC", from_xsampa(cell)))


def _labels(meant: dict[str, list[str]], cell: str) -> list[str]:
    return [variant for label in split_variants(cell) for variant in meant.get(label.strip(), ())]


def _numbers(cell: str) -> list[str]:
    numbers = [number_in(part.removesuffix("%"), Place()) for part in split_variants(cell) if part not in _NO_ANSWER]
    if not all(abs(number) < 1e50 or math.isnan(number) for number in numbers):
        raise InputError(f"“{cell}” is too large a number.", "Correct it, or leave the cell empty.")
    return [repr(sum(numbers) / len(numbers))] if numbers and not math.isnan(sum(numbers)) else []


def _are_codes(cells: Cells) -> bool:
    """With two values an item, codes and amounts give the same picture."""
    found = [{part for cell in set(item) for part in split_variants(cell)} - _NO_ANSWER for item in cells]
    if not all(value.isdecimal() and len(value) < 4 for values in found for value in values):
        return False
    ranges = [set(map(int, values)) for values in found if len(values) > 2]
    return sum(min(values) <= 1 and max(values) <= len(values) for values in ranges) > 0.8 * len(ranges)
