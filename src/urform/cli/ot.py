from pathlib import Path
from typing import Annotated

from cyclopts import App, Parameter

from urform.cli.options import OutputFolder, Seed
from urform.core.progress import counted, listed, note
from urform.texts.ot.learner import SMITH, Schedule

command = App(name="ot", help="Learn constraint rankings, and test readings of a script.")

Learning = Annotated[Schedule, Parameter(name="*", group="Learning")]


@command.command(sort_key=0)
def learn(
    tableaux: Path,
    /,
    *,
    output: OutputFolder,
    data: Path | None = None,
    reset: bool = False,
    schedule: Learning = SMITH,
    seed: Seed = 1,
) -> None:
    """Rank constraints with the Gradual Learning Algorithm.

    Example: `urform ot learn t_deletion_tableaux.tsv -o ranked`

    Parameters
    ----------
    tableaux
        An OTSoft table, or a Praat OTGrammar saved as text.
    data
        A Praat PairDistribution with the frequencies of the candidates.
    reset
        Start every constraint at 100, whatever rankings a Praat grammar has.
    """
    from urform.figures.rankings import plot_learning
    from urform.figures.style import save_figure
    from urform.formats.output import output_folder
    from urform.formats.praat import write_grammar
    from urform.formats.tables import write_table
    from urform.texts.ot import learn_rankings, read_tableaux

    with output_folder(output, [tableaux, data]) as drafts:
        grammar = learn_rankings(read_tableaux(tableaux, data), schedule=schedule, reset=reset, seed=seed)
        write_table(drafts / "rankings.tsv", grammar)
        write_table(drafts / "predictions.tsv", grammar.predictions())
        write_grammar(drafts / "learned.OTGrammar", grammar.tableaux)
        save_figure(plot_learning(grammar), drafts / "learning.svg")
    note(f"From the top: {listed(f'{name} {value:.1f}' for name, value in grammar.table().rows)}.")
    if grammar.tableaux.frequencies.any():
        note(f"The grammar's output matches an observed form {grammar.fraction_correct:.1%} of the time.")


@command.command(sort_key=1)
def script(
    words: Path,
    /,
    *,
    hypotheses: Path,
    output: OutputFolder,
    spelling: str = "SPELLING",
    source: str | None = None,
    rounds: int = 5,
    least_support: float = 2 / 3,
    schedule: Learning = SMITH,
    seed: Seed = 1,
) -> None:
    """Rank hypotheses about what a script's spellings mean, and estimate each word's sounds.

    Example: `urform ot script simulated_cuneiform.tsv --hypotheses cuneiform_hypotheses.txt -o readings`

    Parameters
    ----------
    words
        A table of spellings with, for loans and names, their forms in the source language.
    hypotheses
        A text file of hypotheses; see cuneiform_hypotheses.txt among the examples.
    spelling
        The column of the spellings.
    source
        The column of the source forms, if it is not SOURCE.
    rounds
        The most rounds of ranking hypotheses and choosing underlying forms.
    least_support
        A hypothesis that holds in a smaller share of its cases is unsupported.
    """
    from urform.figures.rankings import plot_hypotheses
    from urform.figures.style import save_figure
    from urform.formats.otsoft import otsoft_table
    from urform.formats.output import output_folder
    from urform.formats.tables import write_table
    from urform.texts.ot import rank_hypotheses, read_attestations, read_hypotheses

    with output_folder(output, [words, hypotheses]) as drafts:
        attested, stated = read_attestations(words, spelling=spelling, source=source), read_hypotheses(hypotheses)
        study = rank_hypotheses(
            attested, stated, rounds=rounds, least_support=least_support, schedule=schedule, seed=seed
        )
        write_table(drafts / "hypotheses.tsv", study)
        write_table(drafts / "lexicon.tsv", study.lexicon())
        write_table(drafts / "tableaux.tsv", otsoft_table(study.tableaux))
        save_figure(plot_hypotheses(study), drafts / "hypotheses.svg")
    aligned, noted = sum(bool(e.licences) for e in study.entries), sum(bool(e.note) for e in study.entries)
    spellings, done = counted(len(study.entries), "spelling"), counted(len(study.rounds), "round")
    note(f"{spellings}, {aligned:,} aligned with a source; {done}.")
    if noted:
        note(f"{counted(noted, 'spelling has', 'spellings have')} a NOTE in lexicon.tsv.")
    if not aligned:
        note("Without source forms, the rankings mostly echo the spellings. Name their column with --source.")
    for s in study.standings:
        places = counted(s.holds + s.fails, "place")
        note(f"{s.name}: {s.verdict}, ranked {s.ranking:.1f}; holds in {s.holds:,} of {places}.")
