"""Cutting a line of the notation into its words and signs."""

import re
import unicodedata
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import takewhile

from urform.core.errors import InputError
from urform.laws.features import AFFRICATES
from urform.laws.model import Line, quoted
from urform.sounds import chart, segment

QUOTED = r'"(?:[^"]|"")+"'
_ARROWS = "→⟶⇒＞"
_SIGNS = _ARROWS + r'\s>/_\#+{}()\[\],*;"=…∅.'
_TOKEN = re.compile(
    rf"""(?P<space>\s+) | (?P<quoted>{QUOTED}) | (?P<features>\[[^\[\]]*\]) | (?P<arrow>-+>|=>|[>{_ARROWS}])
    | (?P<any>…|\.\.\.) | (?P<nothing>∅) | (?P<focus>_+) | (?P<sign>[/\#+{{}}(),*.])
    | (?P<letters>(?:(?!-+>)[^{_SIGNS}])+)""",
    re.VERBOSE,
)
_MARKS = f"[:{''.join(chart.DIACRITICS)}]*"
_SUFFIXES = re.compile(f"(?P<marks>{_MARKS})(?P<index>[0-9₀-₉]*)(?P<later_marks>{_MARKS})")
_PREFIXES = "".join(chart.PREFIXES)
_KEYWORDS = ("except", "and", "repeat")
_NOTHING = ("0", "Ø")
# Read as runs of sounds, these would give a law that is well formed and wrong.
_PROSE = {
    **dict.fromkeys(("zero", "null", "nothing", "lost"), "Write ∅ or 0 for nothing."),
    **dict.fromkeys(("before", "after", "between", "when"), "Write the context after /, as in k > tʃ / _ i."),
    **dict.fromkeys(("initially", "medially", "finally"), "Write the context after /, with # for the word's edge."),
    **dict.fromkeys(("elsewhere", "otherwise", "everywhere"), "A law with no context applies wherever it still can."),
    **dict.fromkeys(("unless", "not"), "Write an exception as in p > f except s _."),
}
_UNCLOSED = {'"': "This quotation mark is not closed.", "[": "This [ is not closed.", "]": "This ] closes nothing."}


@dataclass(frozen=True)
class Token:
    #: `sound`, `class`, `prefixes`, `marks`, `index`, `features`, `arrow`, `any`, `nothing`, `focus`, `end`, a sign or
    #: a keyword
    kind: str
    text: str
    column: int
    attached: bool = False  #: whether it follows the last one with no space


@dataclass(frozen=True)
class Source:
    """A line being read."""

    text: str
    file: str = ""
    number: int = 0

    def error(self, column: int, cause: str, remedy: str = "") -> InputError:
        return InputError(cause, remedy, Line(self.file, self.number, str(column + 1)))


def scan(source: Source, classes: Collection[str], letters: bool, start: int = 0) -> list[Token]:
    """The tokens of a line from `start` on, and one of the kind `end`."""
    tokens: list[Token] = []
    text, at, attached = source.text, start, False
    while at < len(text):
        match = _TOKEN.match(text, at)
        if not match:
            cause = _UNCLOSED.get(text[at], f"{text[at]} has no meaning here.")
            raise source.error(at, cause, "If it is a sound, write it in double quotes.")
        kind, found = match.lastgroup or "", match[0]
        starred = attached and tokens[-1].kind == "*" and not tokens[-1].attached
        if starred and kind in ("letters", "quoted"):
            attached = tokens.pop().attached  # the asterisk of a proto-sound
        if kind == "quoted":
            tokens.append(Token("sound", unquoted(found), at, attached))
        elif kind == "letters" and found in (*_KEYWORDS, *_NOTHING):
            tokens.append(Token(found if found in _KEYWORDS else "nothing", found, at))
        elif kind == "letters" and not (letters or starred or attached) and _is_prose(found, tokens):
            raise source.error(at, f"The word {found} would be read as a run of sounds.", _PROSE[found])
        elif kind == "letters":
            suffixes = _suffixes(found, at, letters) if attached and tokens[-1].kind in ("features", "}") else []
            taken = sum(len(suffix.text) for suffix in suffixes)
            tokens += suffixes
            tokens += _cut(source, found[taken:], at + taken, attached, () if starred else classes, letters, starred)
        elif kind != "space":
            tokens.append(Token(found if kind == "sign" else kind, found, at, attached))
        at, attached = match.end(), kind not in ("space", "arrow", "focus") and found not in ("/", "{", "(", ",")
    return [*tokens, Token("end", "", len(text))]


def _is_prose(word: str, earlier: list[Token]) -> bool:
    """`not` is also a likely run of sounds."""
    return word in _PROSE and (word != "not" or (bool(earlier) and earlier[-1].kind == "and"))


def _suffixes(run: str, column: int, letters: bool) -> list[Token]:
    """The index and diacritics with which a run begins, where it follows a class."""
    match = _SUFFIXES.match(run)
    kinds = {"marks": "marks", "index": "index", "later_marks": "marks"}
    found = [Token(kind, match[g], column + match.start(g), True) for g, kind in kinds.items() if match and match[g]]
    return list(takewhile(lambda token: token.kind == "index", found)) if letters else found


def _class_at(run: str, classes: Collection[str], letters: bool) -> tuple[str, str, str]:
    """The class with which a run begins, if any; the marks before it; and those that are one character with it."""
    bare = run if letters else run.lstrip(_PREFIXES)
    name = max((name for name in classes if bare.startswith(name)), key=len, default="")
    base, *marks = list(unicodedata.normalize("NFD", bare[:1] or " "))
    if not (name or letters) and base in classes and set(marks) <= chart.DIACRITICS.keys():
        return base, run[: -len(bare)], "".join(marks)
    return name, run[: -len(bare)], ""


def _cut(
    source: Source, run: str, column: int, attached: bool, classes: Collection[str], letters: bool, starred: bool
) -> Iterator[Token]:
    """A run with no spaces, such as `VntV₁`, as its classes, indices and sounds."""
    at = 0
    while at < len(run):
        name, prefixes, marks = _class_at(run[at:], classes, letters)
        if name:
            yield Token("class", name, column + at, attached or at > 0)
            yield from (
                Token(k, text, column + at, True) for k, text in (("prefixes", prefixes), ("marks", marks)) if text
            )
            at += len(prefixes) + len(name)
            begins_next = run[at : at + 1] in (_PREFIXES if name == "V" else "ⁿ") and run[at + 1 : at + 2].isalpha()
            for suffix in () if begins_next else _suffixes(run[at:], column + at, letters):  # not the ⁿ of `Vⁿd`
                yield suffix
                at += len(suffix.text)
            continue
        if run[at].isupper() and not (letters or starred):
            remedy = f'Define it above, as in {run[at]} = p t k, or write a sound of that name as "{run[at]}".'
            raise source.error(column + at, f"No class is named {run[at:]}.", remedy)
        stop = next((i for i in range(at + 1, len(run)) if run[i].isupper()), len(run))
        stop -= stop < len(run) and stop > at + 1 and run[stop - 1] in "ˈˌ" and not letters  # the stress of a class
        sounds = list(run[at:stop]) if letters else _segments(run[at:stop])
        if not sounds:
            remedy = "If it is one in your list, write it in double quotes."
            if run.strip("-") not in (run, ""):
                remedy = "Write the place in the word as a context: p > f / V _ V. An ending is replaced as in -t > -m."
            raise source.error(column + at, f"{run[at:stop]} is not a sound.", remedy)
        yield from (Token("sound", text, column + at, attached or at + n > 0) for n, text in enumerate(sounds))
        at = stop


@lru_cache(maxsize=65536)
def _segments(run: str) -> tuple[str, ...]:
    """Sounds are cut as words are, and an affricate needs no tie. Nothing, if that would drop part of the run."""
    if len(run) == 1:
        return (run,) if run not in "-.!?$&|<\\^~@%" else ()
    if stressed := re.fullmatch("([^ˈˌ]*)([ˈˌ])([^ˈˌ]+)", run):
        before, after = _segments(stressed[1]) if stressed[1] else (), _segments(stressed[3])
        return (*before, stressed[2] + after[0], *after[1:]) if after and (before or not stressed[1]) else ()
    sounds: tuple[str, ...] = ()
    for piece in segment(run):
        joined = bool(sounds) and sounds[-1] + piece[0] in (*AFFRICATES, "tʂ", "dʐ", "cç", "ɟʝ", "cɕ", "ɟʑ", "ɡɣ", "ɢʁ")
        sounds = (*sounds[:-1], sounds[-1] + piece) if joined else (*sounds, piece)
    whole = len(unicodedata.normalize("NFD", "".join(sounds))) == len(unicodedata.normalize("NFD", run))
    return sounds if whole and "+" not in sounds else ()


def unquoted(text: str) -> str:
    return text[1:-1].replace('""', '"')


@lru_cache(maxsize=65536)
def written(token: str) -> str:
    """A sound as the notation must spell it to read it back whole."""
    plain = not re.search(rf"[{_SIGNS}]", token) and token not in (*_KEYWORDS, *_NOTHING) and token == token.lower()
    return token if plain and _segments(token) == (token,) else quoted(token)
