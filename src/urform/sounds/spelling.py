"""What a language's letters stand for, as its words with segments show. A new form is then cut as they were."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from urform.sounds.segmentation import Conventions, segment_all

Run = tuple[str, ...]
_LONGEST = 3


@dataclass(frozen=True)
class Spelling:
    conventions: Conventions
    sounds: Mapping[Run, Run]  #: for the letters that are not themselves, such as `n g`

    @classmethod
    def of(cls, words: Iterable[tuple[str, str]]) -> "Spelling":
        """From forms with their segments: each difference between them that holds in most words that could show it."""
        given = {form: tokens for form, tokens in words if form and tokens}
        conventions = Conventions.of(forms := list(given)).in_language(forms)
        typed = segment_all(forms, conventions)
        pairs = [(_sounds(a), _sounds(b)) for a, b in zip(typed, given.values(), strict=True)]
        seen = Counter(change for a, b in pairs if a != b for change in _changes(a, b))
        texts = [(_text(a), _text(b)) for a, b in pairs]
        sounds: dict[Run, Run] = {}
        for letters, own in sorted(seen, key=lambda change: (-seen[change], change)):
            old, new = _text(letters), _text(own)
            holds = [b.count(old) < a.count(old) and new in b for a, b in texts if old in a]
            if 2 * sum(holds) > len(holds):
                sounds.setdefault(letters, own)
        return cls(conventions, sounds)

    def apply(self, form: str) -> str:
        waiting, found = tuple(segment_all([form], self.conventions)[0].split()), list[str]()
        while waiting:
            run = next((waiting[:n] for n in range(_LONGEST, 1, -1) if waiting[:n] in self.sounds), waiting[:1])
            found += self.sounds.get(run, run)
            waiting = waiting[len(run) :]
        return " ".join(found)


def _sounds(tokens: str) -> Run:
    return tuple(token for token in tokens.split() if token not in ("+", "_"))


def _text(run: Run) -> str:
    return "".join(f" {token} " for token in run)


def _changes(typed: Sequence[str], given: Sequence[str]) -> Iterator[tuple[Run, Run]]:
    from rapidfuzz.distance.Indel import opcodes

    matches = opcodes(typed, given).as_matching_blocks()
    start = other = 0
    for at, own, size in matches:
        old, new = tuple(typed[start:at]), tuple(given[other:own])
        if len(old) == len(new):
            yield from (((a,), (b,)) for a, b in zip(old, new, strict=True))
        elif 0 < len(old) <= _LONGEST >= len(new):
            yield old, new
        start, other = at + size, own + size
