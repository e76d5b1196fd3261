"""Smith's loop: rank hypotheses against rival spellings, choose underlying forms by that ranking, and repeat."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import islice

import numpy as np

from urform.core.errors import InputError
from urform.core.parallel import parallel_map, spans
from urform.formats.attestations import Attestation, read_attestations
from urform.formats.conversions import FilePath, Source, is_source, loaded
from urform.formats.tableaux import Candidate, Tableaux
from urform.laws.engine import Word
from urform.texts.ot.corpus import Spelling, lexemes_of, read_corpus
from urform.texts.ot.evaluation import evaluate
from urform.texts.ot.hypotheses import Hypotheses, Hypothesis, read_hypotheses
from urform.texts.ot.learner import SMITH, Grammar, Schedule, learn_rankings
from urform.texts.ot.lexicon import Lexeme, best_forms
from urform.texts.ot.sites import edited, possible_edits
from urform.texts.ot.study import Entry, HypothesisResult, ScriptStudy, Verdict

_LEXEMES_AT_ONCE = 250


def rank_hypotheses(
    attestations: Sequence[Attestation] | Source,
    hypotheses: Hypotheses | FilePath,
    *,
    rounds: int = 5,
    least_support: float = 2 / 3,
    schedule: Schedule = SMITH,
    seed: int = 1,
) -> ScriptStudy:
    """Run at most so many rounds, ending once the hypotheses keep their order.

    A hypothesis that holds in a smaller share of its cases than `least_support` has no say in the underlying forms.
    """
    attestations = read_attestations(attestations) if is_source(attestations) else attestations
    hypotheses = loaded(hypotheses, Hypotheses, read_hypotheses, "hypotheses")
    if rounds < 1 or not 0 <= least_support <= 1:
        raise InputError("An option is out of range.", "Give --rounds 1 or more, and --least-support from 0 to 1.")
    corpus = read_corpus(attestations, hypotheses)
    readable = [spelling for spelling in corpus if not spelling.reading.fault]
    lexemes, stated = lexemes_of(readable), hypotheses.hypotheses
    sourced = [spelling for spelling in readable if spelling.source]
    # A spelling taken at face value would only vouch for itself, so the words with a source go first.
    evidence = sourced or readable
    estimates = [spelling.source or lexemes[spelling.word].estimate for spelling in evidence]
    holding, failing = evaluate(stated, [spelling.reading.letters for spelling in evidence], estimates)
    holding, failing = holding[: len(sourced)], failing[: len(sourced)]
    verdicts = [_verdict(h, f, least_support) for h, f in zip(holding.sum(0), failing.sum(0), strict=True)]

    first = tableaux = _tableaux(evidence, estimates, hypotheses)
    grammars: list[Grammar] = []
    order = None
    while True:
        grammars.append(learn_rankings(tableaux, schedule=schedule, seed=seed + len(grammars)))
        rankings = grammars[-1].tableaux.rankings
        previous, order = order, [i for i in np.argsort(-rankings, kind="stable") if verdicts[i] != "unsupported"]
        if order != previous:
            forms = _underlying_forms(lexemes, hypotheses, [stated[index] for index in order])
        if order == previous or len(grammars) == rounds:
            break
        tableaux = replace(_tableaux(readable, [forms[s.word] for s in readable], hypotheses), rankings=rankings)

    standings = [
        HypothesisResult(h.group, h.name, h.title, *found)
        for h, *found in zip(
            stated, verdicts, rankings.tolist(), grammars[0].tableaux.rankings.tolist(),
            holding.sum(0).tolist(), failing.sum(0).tolist(), strict=True,
        )
    ]  # fmt: skip
    groups = [hypothesis.group for hypothesis in stated]
    standings.sort(key=lambda standing: (groups.index(standing.group), -standing.ranking))
    return ScriptStudy(tuple(standings), _entries(corpus, forms, stated, holding, failing), first, tuple(grammars))


def _verdict(holds: int, fails: int, least_support: float) -> Verdict:
    if not holds + fails:
        return "untested"
    return "supported" if holds >= least_support * (holds + fails) else "unsupported"


def _tableaux(spellings: Sequence[Spelling], forms: Sequence[Word], hypotheses: Hypotheses) -> Tableaux:
    """GEN: each real spelling, first so that it wins a tie, with a rival for each place where a rule applies."""
    rivals = [{spelling.reading.letters: spelling.attested.spelling} for spelling in spellings]
    for law in hypotheses.rival:
        edits = possible_edits([spelling.reading.letters for spelling in spellings], law)
        for own, spelling, found in zip(rivals, spellings, edits, strict=True):
            for edit in found:
                own.setdefault(edited(spelling.reading.letters, [edit]), spelling.reading.respelled(edit))
    contested = [index for index, own in enumerate(rivals) if len(own) > 1 and spellings[index].attested.count]
    if not contested:
        cause = "No rival: rule applies to any spelling that can serve as evidence."
        raise InputError(cause, "Check the rules against the words, and give more words with a source.")
    pairs = [(letters, forms[index]) for index in contested for letters in rivals[index]]
    marks = iter(evaluate(hypotheses.hypotheses, *zip(*pairs, strict=True))[1].tolist())

    def tableau(index: int) -> tuple[str, list[Candidate]]:
        rows = enumerate(zip(rivals[index].values(), islice(marks, len(rivals[index])), strict=True))
        count = spellings[index].attested.count
        return f"/{''.join(forms[index])}/", [Candidate(text, 0 if n else count, own) for n, (text, own) in rows]

    return Tableaux.from_candidates([h.name for h in hypotheses.hypotheses], [tableau(index) for index in contested])


def _underlying_forms(lexemes: dict[str, Lexeme], hypotheses: Hypotheses, ranked: list[Hypothesis]) -> dict[str, Word]:
    listed = list(lexemes.values())
    batches = [listed[start:stop] for start, stop in spans(len(listed), _LEXEMES_AT_ONCE)]
    found = parallel_map(partial(best_forms, laws=hypotheses.underlying, ranked=ranked), batches, "Choosing forms")
    return dict(zip(lexemes, (form for batch in found for form in batch), strict=True))


def _entries(
    corpus: list[Spelling], forms: dict[str, Word], stated: list[Hypothesis], holding: np.ndarray, failing: np.ndarray
) -> tuple[Entry, ...]:
    """`holding` and `failing` have a row for each spelling with a source."""
    counts = zip(holding, failing, strict=True)

    def names(row: np.ndarray) -> str:
        return ", ".join(stated[index].name for index in row.nonzero()[0])

    def entry(spelling: Spelling) -> Entry:
        form = "" if spelling.reading.fault else " ".join(forms[spelling.word])
        supports, contradicts = map(names, next(counts)) if spelling.source else ("", "")
        written = spelling.word, spelling.attested.spelling, spelling.attested.source
        return Entry(*written, form, spelling.licences, supports, contradicts, spelling.note)

    return tuple(map(entry, corpus))
