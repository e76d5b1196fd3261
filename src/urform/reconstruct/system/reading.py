"""From each site's proto-sound to the phonemes, with their reflexes and correspondences."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from urform.core.sequences import groups_of
from urform.reconstruct.account.contexts import context_name, shared_count
from urform.reconstruct.account.prices import Prices, Surroundings
from urform.reconstruct.account.sample import MOST_SITES, Sample
from urform.reconstruct.account.search import laws_of
from urform.reconstruct.arrays import spread
from urform.reconstruct.columns import Columns
from urform.reconstruct.evidence import MOST_ALTERNATIVES, Evidence
from urform.reconstruct.ranking import Verdicts
from urform.reconstruct.results import Option, Reconstruction
from urform.reconstruct.sites import JOINT, NOTHING
from urform.reconstruct.system.contrasts import find_contrasts
from urform.reconstruct.system.questions import Group, find_questions
from urform.reconstruct.system.results import ELSEWHERE, Correspondence, Phoneme, Reflex, SoundSystem
from urform.sounds.inventory_chart import chart_position
from urform.sounds.prosody import STRESS, is_nucleus

_MOST_CELLS = 300_000  # of the table in which conditions are sought
_RECURRENT, _RECURRENT_SHARE, _LEAST_RIVAL, _FIXED_STRESS = 3, 0.15, 0.05, 0.9


def sound_system(found: Reconstruction) -> SoundSystem:
    if found.basis is None:
        return SoundSystem(found.words.doculects)
    verdicts = found.basis
    if isinstance(verdicts, Evidence):
        sounds = [column for aligned in verdicts.sets for column in found.by_cogid[aligned.cogid].columns]
        verdicts = Verdicts.of_sounds(Columns.of(verdicts, fuses=False), sounds)
    reader, languages = _Reader(verdicts), tuple(found.tree.leaves)
    contrasts = find_contrasts(verdicts, reader.reflexes)
    phonemes = {
        reader.names[label]: Phoneme(
            reader.names[label],
            len(sites),
            *reader.doubt(label),
            reader.reflexes[label],
            reader.correspondences(label),
            contrasts.get(label, ()),
        )
        for label, sites in reader.members.items()
        if label
    }
    return SoundSystem(
        languages,
        tuple(phonemes[sound] for sound in sorted(phonemes, key=chart_position)),
        reader.correspondences(NOTHING),
        find_questions(verdicts, [group for own in reader.groups.values() for group in own]),
        reader.fit(),
        _stress(found),
    )


@dataclass(frozen=True, eq=False)
class _Reader:
    """A phoneme is known by its number among the verdicts' labels."""

    verdicts: Verdicts

    @cached_property
    def names(self) -> list[str]:
        return [label.replace(JOINT, " ") for label in self.verdicts.labels]

    @cached_property
    def chosen(self) -> np.ndarray:
        return self.verdicts.candidates[:, 0]

    @cached_property
    def members(self) -> dict[int, np.ndarray]:
        return {int(self.chosen[own[0]]): own for own in groups_of(self.chosen)}

    @cached_property
    def sounds(self) -> np.ndarray:
        """Each site's symbol. A name of the linguist's own is reasoned with as its commonest reflex."""
        columns = self.verdicts.columns
        number = {symbol: index for index, symbol in enumerate(columns.sites.symbols)} | {"": NOTHING}
        sounds = np.zeros(len(self.chosen), np.int64)
        for label, sites in self.members.items():
            own = columns.decisions.own_symbol(self.names[label]).replace(" ", JOINT)
            sounds[sites] = number.get(own, np.bincount(columns.commonest[sites]).argmax())
        return sounds

    @cached_property
    def surroundings(self) -> Surroundings:
        columns, count = self.verdicts.columns, len(self.verdicts.columns.languages)
        sample = Sample.of(columns, np.full(len(self.chosen), -1), max(MOST_SITES, _MOST_CELLS // count), count)
        sounds = self.sounds[sample.chosen]
        return Surroundings(Prices(sample, np.eye(len(columns.costs), dtype=np.float32)[sounds]), sounds)

    @cached_property
    def holding(self) -> np.ndarray:
        """(sites, contexts)."""
        columns = self.verdicts.columns
        stressed, contexts = columns.sites.total(columns.stresses * 1.0) > 0, self.surroundings.prices.contexts
        return contexts.holding(self.sounds, stressed, columns.tonal, columns.sites.site_sets)[:, : shared_count()]

    @cached_property
    def laws(self) -> dict[tuple[int, int], list["_Law"]]:
        """By phoneme and language: the usual reflex, and then each conditioned one with its condition."""
        sample = self.surroundings.prices.sample
        groups = [own for own in groups_of(self.chosen[sample.chosen]) if self.chosen[sample.chosen[own[0]]]]
        firsts, found = sample.chosen[[own[0] for own in groups]], {}
        laws = laws_of(self.surroundings, groups, self.sounds[firsts].tolist()).tolist() if groups else []
        for label, group, by_language in zip(self.chosen[firsts].tolist(), groups, laws, strict=True):
            for language, reflexes, (usual, *others) in zip(
                sample.languages.tolist(), sample.reflexes, by_language, strict=True
            ):
                if usual[0] >= 0:
                    # One word bears out no condition, whether it is the one that meets it or the one that does not.
                    counts, elsewhere = self.counts[label, language], group[reflexes[group] == usual[0]]
                    stated = [_Law(*own) for own in others if own[1] >= 0 and counts[own[0]] > 1]
                    conditioned = [own for own in stated if self._explains(own, counts[own[0]], elsewhere)]
                    if stated and stated[0] not in conditioned and counts[stated[0][0]] > counts[usual[0]]:
                        usual = stated[0]
                    elif conditioned and (counts[usual[0]] < 2 or counts[conditioned[0][0]] > 6 * counts[usual[0]]):
                        usual = conditioned.pop(0)
                    found[label, language] = [_Law(usual[0]), *conditioned]
        return found

    def _explains(self, law: "_Law", words: int, elsewhere: np.ndarray) -> bool:
        """Not if the usual reflex's sites meet the condition too, or if two words share a daughter's own context."""
        if law.first >= shared_count():
            return words >= _RECURRENT
        return bool(law.both) or 4 * self.surroundings.contexts[elsewhere, law.first].sum() <= 3 * len(elsewhere)

    def _laws_of(self, label: int, language: int) -> list["_Law"]:
        return self.laws.get((label, language)) or [_Law(self.counts[label, language].most_common(1)[0][0])]

    @cached_property
    def counts(self) -> dict[tuple[int, int], Counter[int]]:
        """By phoneme and language: how many words have each sound."""
        sites = self.verdicts.columns.sites
        found: dict[tuple[int, int], Counter[int]] = {}
        table = csr_array((np.ones(len(sites.cell_sites), int), (self.chosen[sites.cell_sites], sites.cell_reflexes)))
        table = table.tocoo()
        reflexes = sites.reflex_languages[table.col].tolist(), sites.reflex_sounds[table.col].tolist()
        for label, language, sound, count in zip(table.row.tolist(), *reflexes, table.data.tolist(), strict=True):
            found.setdefault((label, language), Counter())[sound] = count
        return found

    @cached_property
    def reflexes(self) -> dict[int, dict[str, tuple[Reflex, ...]]]:
        columns = self.verdicts.columns
        found: dict[int, dict[str, tuple[Reflex, ...]]] = {label: {} for label in self.members if label}
        symbols = [symbol.replace(JOINT, "") for symbol in columns.sites.symbols]
        for (label, language), counts in self.counts.items():
            if label:
                regular = {law.reflex: law.condition for law in self._laws_of(label, language)}
                least = max(_RECURRENT, _RECURRENT_SHARE * counts.total())
                regular |= {sound: "" for sound, n in counts.most_common() if n >= least and sound not in regular}
                found[label][columns.languages[language]] = tuple(
                    Reflex(symbols[sound], condition, counts[sound]) for sound, condition in regular.items()
                )
        return found

    @cached_property
    def groups(self) -> dict[int, list[Group]]:
        """Each phoneme's sites by correspondence, the commonest first. A lone site with odd reflexes is in none."""
        columns = self.verdicts.columns
        found: dict[int, list[Group]] = {label: [] for label in self.members}
        sites, keys = columns.sites, self.chosen * len(columns.patterns.sizes) + columns.patterns.best
        parts = sorted(groups_of(keys), key=lambda own: -len(own))
        numbers = np.zeros(len(keys), int)
        for number, own in enumerate(parts):
            numbers[own] = number
        table = csr_array((columns.votes + 1, (numbers[sites.cell_sites], sites.cell_reflexes)))
        kept: dict[int, list[tuple[dict[int, int], list[np.ndarray]]]] = {label: [] for label in self.members}
        for number, own in enumerate(parts):
            span = slice(*table.indptr[number : number + 2])
            order = table.indices[span][np.argsort(table.data[span].round(4), kind="stable")]
            usual = dict(zip(sites.reflex_languages[order].tolist(), sites.reflex_sounds[order].tolist(), strict=True))
            earlier = kept[int(self.chosen[own[0]])]
            like = next((each for each in earlier if all(each[0].get(k, v) == v for k, v in usual.items())), None)
            if not any(usual.values()) and not self.chosen[own[0]]:
                continue
            if like and (
                self.chosen[own[0]] or any(like[0].get(language) for language, sound in usual.items() if sound)
            ):
                like[0].update(usual)
                like[1].append(own)
            elif len(own) > 1 or (not earlier and self.chosen[own[0]]):
                earlier.append((usual, [own]))
        for label, each in kept.items():
            members = [np.concatenate(own) for _, own in each]
            for (usual, _), own, context in zip(each, members, self._contexts(label, members), strict=True):
                own = own[np.lexsort((-columns.witnesses[own].round(3), columns.deviation[own].round(3)))]
                sets, positions = sites.site_sets[own].tolist(), (own - sites.starts[sites.site_sets[own]]).tolist()
                places = tuple(zip((sites.sets[at].cogid for at in sets), positions, strict=True))
                cogids = tuple(dict.fromkeys(cogid for cogid, _ in places))
                reflexes = {columns.languages[k]: sites.symbols[v] for k, v in sorted(usual.items())}
                found[label].append(Group(own, Correspondence(self.names[label], reflexes, context, cogids, places)))
        return found

    def _contexts(self, label: int, members: list[np.ndarray]) -> list[str]:
        """For each correspondence after the first, the simplest context that parts it from the first."""
        if len(members) < 2 or not label:
            return [""] * len(members)
        prices, usual = self.surroundings.prices.contexts.prices[: shared_count()], self.holding[members[0]].sum(0)
        found = []
        for own in members[1:]:
            errors = len(own) - self.holding[own].sum(0, int) + usual
            best = int((3 * errors + prices).argmin())
            found.append(context_name(best) if 3 * errors[best] <= len(own) else "")
        return [ELSEWHERE if any(found) else "", *found]

    def correspondences(self, label: int) -> tuple[Correspondence, ...]:
        return tuple(group.correspondence for group in self.groups.get(label, ()))

    def doubt(self, label: int) -> tuple[float, tuple[Option, ...]]:
        """By the commonest correspondence's most regular sites, since the others' doubt is their own."""
        sites = self.groups[label][0].sites
        sites = sites[: len(sites) // 2 + 1]
        shares = spread(self.verdicts.candidates[sites], self.verdicts.probabilities[sites], len(self.names)).mean(0)
        rivals = [own for own in np.argsort(-shares, kind="stable").tolist() if own != label][:MOST_ALTERNATIVES]
        others = (Option(self.names[own], float(shares[own])) for own in rivals if shares[own] >= _LEAST_RIVAL)
        return float(shares[label]), tuple(others)

    def fit(self) -> dict[int, float]:
        """For each set, the share of its words' sounds that are the reflexes expected in their contexts."""
        columns = self.verdicts.columns
        sites, labels = columns.sites, self.chosen[columns.sites.cell_sites]
        shape = len(self.names), sites.language_count
        depth = max(map(len, self.laws.values()), default=1)
        laws = np.full((depth, *shape, len(_Law._fields)), -1)
        for label, language in self.counts:
            own = self._laws_of(label, language) if label else [_Law(NOTHING)]
            laws[: len(own), label, language] = own
        at = labels, sites.cell_languages
        regular, is_usual = np.zeros(len(labels), bool), np.ones(len(labels), bool)
        for reflexes, *contexts, both in (each[at].T for each in laws[1:]):
            has_it = reflexes == sites.cell_sounds
            # A condition in the daughter's own word is taken to hold wherever its reflex appears.
            first, second = (
                np.where(own < shared_count(), self.holding[sites.cell_sites, own % shared_count()] > 0, has_it)
                & (own >= 0)
                for own in contexts
            )
            holds = np.where(both > 0, first & second, first | second)
            regular, is_usual = regular | (holds & has_it), is_usual & ~holds
        regular |= is_usual & (laws[0, ..., 0][at] == sites.cell_sounds)
        for group in self.groups.get(NOTHING, ()):
            inserted = group.sites[columns.deviation[group.sites] < 1e-6]
            regular |= np.isin(sites.cell_sites, inserted) & (len(inserted) >= _RECURRENT)
        counted = ((labels > 0) | columns.filled) & ~columns.affixal & ~sites.ignored[sites.cell_sites]
        hits, totals = (np.bincount(sites.site_sets[sites.cell_sites], own) for own in (regular & counted, counted))
        return dict(zip((aligned.cogid for aligned in sites.sets), (hits / totals.clip(1)).tolist(), strict=True))


class _Law(NamedTuple):
    reflex: int
    first: int = -1  #: its contexts
    second: int = -1
    both: int = 0  #: whether both must hold

    @property
    def condition(self) -> str:
        return (" and " if self.both else ", ").join(context_name(own) for own in (self.first, self.second) if own >= 0)


def _stress(found: Reconstruction) -> str:
    nuclei = ([token[0] == STRESS for token in form.marked if is_nucleus(token)] for form in found)
    places = [(own.index(True), len(own)) for own in nuclei if len(own) > 1 and any(own)]
    for name, place in (("first", 0), ("last", -1), ("last but one", -2), ("last but two", -3)):
        if places and sum(at == max(place, -size) % size for at, size in places) >= _FIXED_STRESS * len(places):
            return f"on the {name} syllable"
    return "free: each form shows its own" if places else ""
