from pathlib import Path
from typing import Annotated, Literal

from cyclopts import App, Parameter

from urform.cli.options import Output, OutputFolder
from urform.core.errors import InputError
from urform.core.progress import counted, note

command = App(name="inventories", help="Find which sounds occur together across languages, and check an inventory.")

InventoryTable = Annotated[Path, Parameter(help="Inventories, with the columns LANGUAGE and SEGMENT, or PHOIBLE's.")]


@command.command(sort_key=0)
def network(
    table: InventoryTable,
    /,
    *,
    output: OutputFolder,
    kind: Literal["vowels", "consonants", "diphthongs", "tones"] = "vowels",
    common: int | None = None,
    threshold: float | None = None,
) -> None:
    """Find the communities of sounds that occur together.

    Example: `urform inventories network simulated_inventories.tsv -o vowels`

    Parameters
    ----------
    kind
        The sounds that make up the network.
    common
        A sound is common if more languages than this have it. By default, 27% of the languages.
    threshold
        Cut the edges of a lower strength. By default, each network has the threshold that gives most communities.
    """
    from urform.figures.inventories import plot_communities
    from urform.figures.style import save_figure
    from urform.formats.output import output_folder
    from urform.formats.tables import write_table
    from urform.inventories import cooccurrence_network, find_communities, read_inventories

    with output_folder(output, [table]) as drafts:
        whole = cooccurrence_network(read_inventories(table), kind=kind)
        found = find_communities(whole, common=common, threshold=threshold)
        write_table(drafts / "communities.tsv", found)
        for each in (whole, *found.networks):
            write_table(drafts / f"edges_{each.name}.tsv", each)
        save_figure(plot_communities(found), drafts / "communities.svg")
    note(f"{counted(whole.languages, 'language')}, {len(whole.sounds):,} {kind}, {counted(len(whole.edges), 'edge')}.")
    for each in found.networks:
        communities = counted(len(found.chosen(each.name)), "community", "communities")
        note(f"The network '{each.name}' has {counted(len(each.edges), 'edge')} and {communities}.")


@command.command(sort_key=1)
def check(
    forms: Path | None = None,
    /,
    *,
    against: InventoryTable,
    output: Output,
    sounds: str | None = None,
    language: str | None = None,
) -> None:
    """Say which sounds or gaps of an inventory are typologically odd.

    Example: `urform inventories check --sounds "p t d g m n s a i u ẽ" --against simulated_inventories.tsv -o odd.tsv`

    Parameters
    ----------
    forms
        Reconstructed forms such as protoforms.tsv, any other table with TOKENS, or a file that lists sounds.
    sounds
        The inventory itself, in IPA and parted by spaces, in place of a file.
    language
        The language to check, if the table of forms holds several.
    """
    from urform.formats.output import output_file
    from urform.formats.tables import write_table
    from urform.inventories import check_inventory, read_inventories, read_sounds

    if (forms is None) == (sounds is None):
        raise InputError("One inventory is needed.", 'Give either a file such as protoforms.tsv, or --sounds "p t a".')
    with output_file(output, [forms, against]) as draft:
        own = read_sounds(forms, doculect=language) if forms else sounds or ""
        checked = check_inventory(own, read_inventories(against))
        write_table(draft, checked)
    odd = [verdict for verdict in checked.verdicts if verdict.finding != "ordinary"]
    for verdict in odd[:20]:
        note(f"{verdict.sound}: {verdict.finding}. {verdict.evidence}")
    ordinary = counted(len(checked.sounds("ordinary")), "sound is", "sounds are")
    note(f"{counted(len(odd), 'finding')}; {ordinary} ordinary.")
