"""What was assumed about a list's transcription, for the linguist to check; and damage that cannot be undone."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace

from urform.core.errors import InputError, Problem
from urform.core.progress import counted, listed
from urform.formats.entries import Entries
from urform.sounds.look_alikes import LOOK_ALIKES, as_ipa
from urform.sounds.segmentation import APOSTROPHES, RAISED_DOTS, Conventions, segment_all

_APOSTROPHE = f"[{APOSTROPHES.replace('ʼ', '')}]"
_MEANINGS = {
    "stress": "marks stress",
    "palatal": "palatalises a consonant, and is otherwise a glottal stop",
    "ejective": "makes a consonant an ejective (ʻ an aspirate), and is otherwise a glottal stop",
}
_DIGRAPHS = re.compile("[cszg]h|tz|n[gy]|qu|ck|sz|cz")
_IPA = re.compile("[ŋɐ-ʯʰʷʲː]")
_CONSONANT = "[b-df-hj-np-tvxz]"
# No glottal stop stands twice in a row, or as a word's only vowel.
_LOST = re.compile(rf"(?m)^.*\?\?\w.*$|^\??(?:{_CONSONANT}+\?+)+{_CONSONANT}*$")
_DECODED_TWICE = re.compile("[ÃÅÉÊËÌ][\x80-\xbf‚„…†‡ˆ‰Š‹ŒŽ‘’“”•–—˜™š›œžŸƒ€]|\ufffd")
_PLACEHOLDERS = frozenset(["NA", "ND", "NaN", "nan", "NULL", "null", "None", "none", "missing", "X", "x"])


def without_placeholders(entries: Entries) -> Entries:
    """`NA` or `none` could be a word, but not one language's word for many concepts."""
    if "TOKENS" in entries.columns or _PLACEHOLDERS.isdisjoint(typed := entries.typed):
        return entries
    languages, concepts = entries.columns["DOCULECT"], entries.columns["CONCEPT"]
    slots = {own for own in zip(typed, languages, concepts, strict=True) if own[0] in _PLACEHOLDERS}
    uses, sizes = Counter(own[:2] for own in slots), Counter(languages)
    marks = {cell for (cell, name), count in uses.items() if count >= max(4, sizes[name] / 25)}
    if 2 * sum(map(str.islower, typed[:500])) > sum(map(bool, typed[:500])):  # capitals stand out
        in_all = Counter(cell for cell, _ in {own[::2] for own in slots})
        marks |= {cell for cell, count in in_all.items() if count > 1 and not cell.islower()}
    problems = [
        Problem("assumption", f"“{cell}” was taken to say that there is no word.", entries.place(typed.index(cell)))
        for cell in sorted(marks)
    ]
    columns = entries.columns | {"FORM": ["" if cell in marks else cell for cell in typed]}
    return replace(entries, columns=columns, problems=entries.problems + problems)


def refuse_damaged(text: str, entries: Entries) -> None:
    """`text` has each distinct cell on a line. Saving as ANSI turns all letters but those of one code page into `?`."""
    if len(twice := _DECODED_TWICE.findall(text)) > 2 + text.count("\n") / 100:
        index = next(at for at, cell in enumerate(entries.typed) if twice[0] in cell)
        cause = f"Letters were garbled when the file was opened or saved, as in “{entries.typed[index][:40]}”."
        raise InputError(cause, "Go back to the original, and save it as UTF-8 or xlsx.", entries.place(index))
    if "?" not in text or len(text.encode("cp1252", "ignore")) < len(text):
        return
    lost, marked = _LOST.findall(text), len(re.findall(r"(?m)^.*(?:\w\?|\?\w)", text))
    if 100 * len(lost) >= marked >= 5 and re.search(r"\w\?\w", text):
        index = next((at for at, cell in enumerate(entries.typed) if lost[0] in cell), 0)
        cause = f"Letters were lost as ? when the file was saved, as in “{lost[0][:40]}” ({counted(marked, 'form')})."
        remedy = (
            "Go back to the original, and save it as UTF-8 (in Excel, CSV UTF-8) or xlsx. "
            "If each ? is a glottal stop, say so in a --profile."
        )
        raise InputError(cause, remedy, entries.place(index))


def with_glottal_question_marks(typed: Mapping[str, Collection[str]], text: str) -> set[str]:
    """Of each language's cells, those in which a final `?` is a sound. `text` has all distinct cells, one a line.

    It is where it also stands inside words, in the language or the list, or ends many new words in a list without `ʔ`.
    """

    def stands_inside(own: str) -> bool:
        return len(re.findall(r"\w\?\w", own)) > own.count("ʔ") / 20

    if "?" not in text:
        return set()
    cells = set().union(*typed.values())
    final = [cell for cell in cells if re.search(r"\w\?$", cell) and cell[:-1] not in cells]
    if stands_inside(text) or ("ʔ" not in text and len(final) >= max(5, len(cells) / 20)):
        return cells
    return {cell for own in typed.values() if stands_inside("\n".join(own)) for cell in own}


def assumptions(
    forms: Mapping[str, Sequence[str]], conventions: Mapping[str, Conventions], entries: Entries
) -> Iterator[Problem]:
    """One for each way in which a sign was read, with the languages that it holds for. `forms` are each language's."""
    found: dict[str, tuple[str, list[str]]] = {}
    for language, own in forms.items():
        for statement, example in _statements("\n".join(own), conventions[language]):
            found.setdefault(statement, (example, []))[1].append(language)
    for statement, (example, languages) in found.items():
        cells = zip(entries.columns["DOCULECT"], entries.typed, strict=True)
        index = next((at for at, (name, cell) in enumerate(cells) if name == languages[0] and example in cell), 0)
        segments = segment_all([as_ipa(example)], conventions[languages[0]])[0]
        where = "" if len(languages) == len(forms) else f" in {listed(languages, 4)}"
        if statement:
            message = f"{statement}{where}: {example} is {segments}. A --profile can say otherwise."
            yield Problem("assumption", message, entries.place(index))
        else:
            message = (
                f"The words{where} look like a practical spelling, but were read as IPA: {example} is {segments}. "
                "`urform profile` drafts the profile to give with --profile."
            )
            yield Problem("spelling", message, entries.place(index))


def _statements(text: str, conventions: Conventions) -> Iterator[tuple[str, str]]:
    """Each with a word that shows it. That the words are in a practical spelling needs no statement."""

    def word_with(pattern: str) -> str:
        match = re.search(pattern, text)
        return text[text.rfind("\n", 0, match.start()) + 1 :].partition("\n")[0] if match else ""

    if not _IPA.search(text) and len(_DIGRAPHS.findall(text)) > max(2, text.count("\n") / 25):
        yield "", word_with("ch|tz|sh") or word_with(_DIGRAPHS.pattern)
    letters = set(text)
    if example := not letters.isdisjoint(APOSTROPHES) and (word_with(f"[ptkq]{_APOSTROPHE}") or word_with(_APOSTROPHE)):
        yield f"An apostrophe {_MEANINGS[conventions.apostrophe]}", example
    for digit, sound in conventions.digits:
        yield (
            f"{digit} is {sound}, and no tone" if sound else "A last digit numbers a homonym or note",
            word_with(digit),
        )
    if "?" in letters:
        yield "A question mark is a glottal stop", word_with(r"\?")
    if not letters.isdisjoint(RAISED_DOTS):
        yield "A raised dot marks length", word_with(f"[{RAISED_DOTS}]")
    for letter in sorted(letters & LOOK_ALIKES.keys() - {"ɡ"}):
        if (example := word_with(letter)) != as_ipa(example) and conventions.look_alikes:
            yield f"{letter} (U+{ord(letter):04X}), of another script, is the IPA's {LOOK_ALIKES[letter]}", example


def outdated_segments(entries: Entries) -> list[Problem]:
    """The words whose `FORM` and `TOKENS` differ in a way that the list's spelling does not explain."""
    pairs = zip(entries.columns["FORM"], entries.columns["TOKENS"], strict=True)
    unlike = {at: (form, own) for at, (form, own) in enumerate(pairs) if form != own.replace(" ", "") and form and own}
    if not unlike or 2 * len(unlike) > len(entries):
        return []
    changes = {}
    for at, (form, own) in unlike.items():
        typed, given = set(form.lower()), set(own.lower())
        changes[at] = list(filter(str.isalpha, typed - given)), list(filter(str.isalpha, given - typed))
    lost, gained = (Counter(letter for own in changes.values() for letter in own[side]) for side in (0, 1))
    texts = "".join(entries.columns["FORM"]).lower(), "".join(entries.columns["TOKENS"])
    rare = [
        {letter for letter, count in uses.items() if count <= max(letter.isascii(), text.count(letter) / 200)}
        for uses, text in zip((lost, gained), texts, strict=True)
    ]
    message = "The form “{}” does not fit its segments “{}”, which were read. Empty TOKENS to have it segmented again."
    return [
        Problem("outdated segments", message.format(*unlike[at]), entries.place(at))
        for at, (old, new) in changes.items()
        if rare[0].intersection(old) and rare[1].intersection(new)
    ]
