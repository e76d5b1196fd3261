"""The options of `urform cognates` that belong to the published methods."""

from dataclasses import dataclass, fields
from pathlib import Path
from typing import TYPE_CHECKING, Any

from cyclopts import Parameter

from urform.core.errors import InputError

if TYPE_CHECKING:
    from urform.cognates.methods import Method, Similarities
    from urform.core.wordlist import Wordlist

_METHODS_OF = {
    "evidence": ("sca", "lexstat", "bayes", "multigram"),
    "similarities": ("sca", "lexstat"),
    "runs": ("lexstat",),
    "degree": ("bayes",),
    "least_share": ("multigram",),
    "plot": ("multigram",),
    "seed": ("lexstat", "multigram"),
}


@Parameter(name="*", group="Published methods")
@dataclass(frozen=True)
class Published:
    evidence: Path | None = None
    """A folder for each pair's score, the correspondences found and, with multigram, the plots."""
    similarities: Path | None = None
    """For sca and lexstat: a table in place of sound_class_similarities.tsv, which is among the examples."""
    runs: int | None = None
    """For lexstat: the shuffled word pairs for each two languages; 1000 by default."""
    degree: tuple[int, int] | None = None
    """For bayes: the fewest and the most letters on each side of a correspondence; 0 1 by default."""
    least_share: float | None = None
    """For multigram: the share of the concepts in which two runs of letters must meet; 0.02 by default."""
    plot: tuple[str, str] | None = None
    """For multigram with --evidence: the two languages to plot; the first two by default."""
    seed: int | None = None
    """For lexstat and multigram: the same seed gives the same result."""

    def check(self, method: "Method") -> None:
        for option in fields(self):
            if getattr(self, option.name) is not None and method not in _METHODS_OF[option.name]:
                remedy = f"Give --method {' or '.join(_METHODS_OF[option.name])}, or leave it out."
                raise InputError(f"--{option.name.replace('_', '-')} is no option of the method {method}.", remedy)
        if self.plot and not self.evidence:
            raise InputError("The plot has no folder to go to.", "Name one with --evidence.")

    def measure(self, method: "Method", drafts: Path | None, words: "Wordlist") -> "Similarities":
        """Compare the words, and write the evidence to `drafts`."""
        from urform.cognates import published
        from urform.formats.tables import write_table

        options = self._given("runs", "degree", "least_share", "seed")
        if self.similarities:
            options["similarities"] = published.read_similarities(self.similarities)
        if drafts and method == "multigram":
            self._plot(words, drafts / "multigrams.svg")
        if drafts and method != "sca":
            options["evidence"] = True
        comparison = published.METHODS[method](words, **options)
        if drafts:
            write_table(drafts / "pairs.tsv", comparison)
        if drafts and "evidence" in options:
            write_table(drafts / "correspondences.tsv", comparison.correspondence_table())
        return comparison.similarities

    def _plot(self, words: "Wordlist", path: Path) -> None:
        from urform.cognates.published import multigram_rounds
        from urform.figures.multigrams import plot_multigrams
        from urform.figures.style import save_figure

        first, second = self.plot or words.doculects[:2]
        save_figure(plot_multigrams(multigram_rounds(words, first, second, **self._given("least_share", "seed"))), path)

    def _given(self, *names: str) -> dict[str, Any]:
        return {name: getattr(self, name) for name in names if getattr(self, name) is not None}


DEFAULTS = Published()
