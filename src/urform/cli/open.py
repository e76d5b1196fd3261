import threading
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from urform.cli.donors import AS_IT_IS, FamilyReading
from urform.cli.options import Known, TreeFile
from urform.core.errors import InputError, OutputError, Place
from urform.core.progress import note


def command(
    words: Path | None = None,
    /,
    *,
    output: Annotated[Path | None, Parameter(name=["--output", "-o"])] = None,
    tree: TreeFile = None,
    known: Known = None,
    port: int = 0,
    browser: Annotated[bool, Parameter(negative="--no-browser")] = True,
    reading: FamilyReading = AS_IT_IS,
) -> None:
    """Correct the analysis in a browser. Every edit is saved at once; stop with Ctrl+C.

    Example: `urform open polynesian.tsv`

    Parameters
    ----------
    words
        A project, or a word list to start one from. Without it, the page offers an example and takes a file.
    output
        Where to save a new project; by default beside the list, with the extension .urform.
    port
        The port on this machine; by default a free one.
    browser
        Open the page in your browser.
    """
    import webbrowser

    from urform.formats.output import PROJECT_SUFFIX
    from urform.workbench.server import serve
    from urform.workbench.state import ServerState

    state, for_new_project = ServerState(Path.cwd()), bool(tree or known or reading != AS_IT_IS)
    if words is None:
        if for_new_project or output:
            raise InputError("These options are for a word list, and none is named.", "Name it after `urform open`.")
    elif words.suffix.lower() == PROJECT_SUFFIX:
        if for_new_project or output:
            raise InputError("These options are for a new project.", "Leave them out.", Place(words))
        state.open(words)
    else:
        project = output or words.resolve().with_suffix(PROJECT_SUFFIX)
        if project.suffix.lower() != PROJECT_SUFFIX:
            raise OutputError("This is no name for a project.", f"End it in {PROJECT_SUFFIX}.", Place(project))
        if project.exists() and (for_new_project or output):
            raise OutputError("This project exists already.", "Open it, or name a new one with -o.", Place(project))
        if project.exists():
            state.open(project)
            note(f"Continuing {project.name}. To add words that {words.name} has gained, use “Import and export”.")
        else:
            state.start(reading.read(words), project, tree=tree, known=known)
            note(f"Your work is saved in {project}.")

    def ready(address: str) -> None:
        print(address, flush=True)
        note("The workbench runs at this address until you press Ctrl+C.")
        if browser:
            # A browser that runs in the terminal returns only when it is closed.
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()

    serve(state, port=port, ready=ready)
