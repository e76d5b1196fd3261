from urform.cli.options import OutputFolder


def command(*, output: OutputFolder) -> None:
    """Copy the bundled examples to a folder. They are model-compiled or simulated: try Urform on them, but cite none.

    Example: `urform example -o demo`
    """
    from importlib.resources import files

    from urform.core.errors import OutputError, Place
    from urform.core.progress import counted, note
    from urform.formats.output import output_folder

    examples = {file.name: file.read_bytes() for file in (files("urform") / "examples").iterdir() if file.is_file()}
    for name, content in examples.items():
        if (output / name).is_file() and (output / name).read_bytes() != content:
            raise OutputError("A file of yours has this name.", "Choose another folder with -o.", Place(output / name))
    with output_folder(output, keeps_edits=False) as drafts:
        for name, content in examples.items():
            (drafts / name).write_bytes(content)
    note(f"Copied {counted(len(examples), 'example')}. Try: urform run {output / 'polynesian.tsv'} -o out")
