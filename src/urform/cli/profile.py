from urform.cli.options import Output, Words
from urform.cli.reading import AS_IT_IS, Reading


def command(words: Words, /, *, output: Output, per_language: bool = False, reading: Reading = AS_IT_IS) -> None:
    """Draft an orthography profile. Correct its IPA column, then give it to any command with --profile.

    Example: `urform profile mayan_field_list.csv -o draft.tsv`

    Parameters
    ----------
    per_language
        Write a folder with a profile for each language.
    """
    from urform.core.errors import InputError, OutputError, Place
    from urform.core.progress import note
    from urform.formats.output import output_folder
    from urform.formats.profiles import file_stem, profile_table
    from urform.formats.tables import write_table
    from urform.formats.wordlists import examine
    from urform.sounds.profiles import draft_profile

    interpretation = examine(words, **vars(reading))
    note(interpretation.summary)
    found = interpretation.words
    if "FORM" not in found:
        raise InputError("The list has segments but no spelled forms.", "It needs no profile.", Place(words))
    folder = output if per_language else output.parent
    forms: dict[str, list[str]] = {}
    for doculect, form in zip(found["DOCULECT"], found["FORM"], strict=True):
        forms.setdefault(f"{file_stem(doculect)}.tsv" if per_language else output.name, []).append(form)
    if existing := [folder / name for name in forms if (folder / name).exists()]:
        raise OutputError("A draft would overwrite your corrections.", "Give -o a new name.", Place(existing[0]))
    with output_folder(folder, [words], keeps_edits=False) as drafts:
        for name, own in forms.items():
            write_table(drafts / name, profile_table(draft_profile(own)))
    note(f"Wrote {output}. Check the IPA column, then add --profile {output} to your commands.")
