from pathlib import Path

from urform.cli.options import OutputFolder, Seed


def command(
    paradigm: Path,
    /,
    *,
    output: OutputFolder,
    sounds: Path | None = None,
    operators: Path | None = None,
    population: int = 1000,
    generations: int = 500,
    genes: int = 15,
    regularity: float | None = None,
    seed: Seed = 0,
) -> None:
    """Simulate the dialects that can arise from a paradigm, under pressures of effort and distinctiveness.

    Example: `urform evolve bengali_verbs.tsv --sounds bengali_sounds.tsv --population 100 --generations 30 -o evolved`

    Parameters
    ----------
    paradigm
        A table with the column ATTRIBUTES, then one for the ancestor's forms and one for each real dialect's.
    sounds
        A table with the columns SOUND, HEIGHT and BACKNESS; without one, the forms are read as IPA.
    operators
        A file of sound laws to draw on, in place of the four atomic operators.
    population
        How many genomes there are.
    generations
        How long the search runs.
    genes
        The most operators in a genome.
    regularity
        The highest correlation allowed between the distance of two forms and the attributes that they share.
    """
    from urform.core.progress import counted, note
    from urform.figures.pareto import front_figure
    from urform.figures.style import save_figure
    from urform.formats.output import output_folder, write_text
    from urform.formats.tables import write_table
    from urform.laws import read_laws
    from urform.laws.evolution import evolve, read_paradigm

    with output_folder(output, [paradigm, sounds, operators]) as drafts:
        stock = [law for section in read_laws(operators).sections for law in section.laws] if operators else None
        size = {"population": population, "generations": generations, "genes": genes}
        evolution = evolve(read_paradigm(paradigm, sounds), operators=stock, regularity=regularity, seed=seed, **size)
        write_table(drafts / "dialects.tsv", evolution)
        write_table(drafts / "derivations.tsv", evolution.derivations_table())
        write_text(drafts / "laws.txt", evolution.laws.text())
        save_figure(front_figure(evolution), drafts / "front.svg")
    dialects, ancestor = counted(len(evolution.front), "dialect"), evolution.real[0].name
    note(f"The front has {dialects} that could arise from {ancestor}. See {output / 'front.svg'}.")
