"""Laws that are well formed, but may not say what their writer meant."""

from collections.abc import Collection
from itertools import pairwise

from urform.laws.engine import Word
from urform.laws.model import Law, identity, sounds_in
from urform.laws.scanner import written
from urform.sounds import sound


def why_idle(law: Law, etyma: Collection[Word]) -> str:
    """A sentence, with a space before it, on why the law may change no word; empty if no reason is plain."""
    target = [sounds.literal for sounds in law.changes[0].target]
    sides = [side for contexts in law.environment for c in contexts for side in (c.left, c.right)]
    runs = [target, *([sounds.literal for sounds in sounds_in(side)] for side in sides)]
    tokens = {identity(token) for etymon in etyma for token in etymon}
    for parts in (parts for run in runs for parts in (run, *pairwise(run)) if len(parts) > 1 and all(parts)):
        if identity(whole := "".join(parts)) in tokens:
            return f" The list has {whole} as one sound: write {written(whole)}."
    pairs = {identity(a) + identity(b): f"{a} {b}" for etymon in etyma for a, b in pairwise(etymon)}
    for named in (identity(token) for run in runs for token in run if token):
        if named not in tokens and named in pairs:
            return f" The list has {named} as two sounds: write {pairs[named]}."
    spaced, kinds = " ".join(target), {sound(token).kind for token in target}
    if len(target) > 1 and all(target) and spaced in law.text and len(kinds) == 1:
        return f" It looks for the sequence {''.join(target)}; any one of these sounds is {{{spaced}}}."
    return ""


def writes_vowel_for_nothing(law: Law) -> bool:
    """Whether it turns something other than a vowel into `ø`, which many type for `∅`."""
    return any(
        [made.sound for made in change.products] == ["ø"]
        and not any(sound(sounds.literal).kind == "vowel" for sounds in change.target if sounds.literal)
        for change in law.changes
    )
