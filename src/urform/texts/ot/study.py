"""What the study of a script found."""

from dataclasses import astuple, dataclass
from typing import Literal

from urform.core.table import Table, Tabular
from urform.formats.tableaux import Tableaux
from urform.texts.ot.learner import Grammar

Verdict = Literal["supported", "unsupported", "untested"]


@dataclass(frozen=True)
class HypothesisResult:
    group: str
    name: str
    title: str
    verdict: Verdict
    ranking: float
    first_ranking: float  #: after the first round, before any underlying form was revised
    holds: int  #: places in the words with a source
    fails: int


@dataclass(frozen=True)
class Entry:
    """One spelling. `supports`, `contradicts` and `licences` compare it with its source."""

    word: str
    spelling: str
    source: str
    underlying: str = ""
    licences: str = ""
    supports: str = ""
    contradicts: str = ""
    note: str = ""


@dataclass(frozen=True, eq=False)
class ScriptStudy(Tabular):
    standings: tuple[HypothesisResult, ...]  #: by group, the highest ranked first
    entries: tuple[Entry, ...]
    tableaux: Tableaux  #: of the first round: each real spelling, then its rivals
    rounds: tuple[Grammar, ...]

    @property
    def best(self) -> dict[str, str]:
        """For each group with a supported hypothesis, the one that ranks highest."""
        best: dict[str, str] = {}
        for standing in self.standings:
            if standing.verdict == "supported":
                best.setdefault(standing.group, standing.name)
        return best

    def table(self) -> Table:
        header = ["GROUP", "HYPOTHESIS", "TITLE", "VERDICT", "RANKING", "FIRST_RANKING", "HOLDS", "FAILS"]
        return Table(header, [astuple(standing) for standing in self.standings])

    def lexicon(self) -> Table:
        header = ["WORD", "SPELLING", "SOURCE", "UNDERLYING", "LICENCES", "SUPPORTS", "CONTRADICTS", "NOTE"]
        return Table(header, [astuple(entry) for entry in self.entries])
