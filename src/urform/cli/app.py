"""The table of commands, the options that all of them take, and how they end."""

import os
import sys
from collections.abc import Sequence
from typing import Annotated

from cyclopts import App, CycloptsError, Group, Parameter

from urform import __version__
from urform.cli.terminal import Terminal, printable
from urform.core.errors import UrformError
from urform.core.parallel import workers
from urform.core.progress import reporting

# Command NAME is the object `command` in `urform.cli.NAME`, imported only when it is called.
COMMANDS = {
    "Start here": {
        "example": "Copy the bundled examples to a folder.",
        "run": "Do the whole comparative method on a word list.",
        "open": "Correct the analysis in a browser.",
        "publish": "Write the study up for Word, LaTeX, the web or Excel.",
    },
    "Getting data in and out": {
        "check": "Show how a file is read, and what is doubtful in it.",
        "convert": "Save a word list in another format.",
        "profile": "Draft an orthography profile for a practical spelling.",
    },
    "The comparative method, step by step": {
        "cognates": "Find cognate sets.",
        "align": "Align each cognate set.",
        "correspondences": "Tabulate sound correspondences.",
        "reconstruct": "Reconstruct proto-forms.",
        "predict": "Predict the word that a language should have.",
        "laws": "Find ordered sound laws.",
        "derive": "Apply sound laws to proto-forms.",
        "evaluate": "Score a result against experts' judgements.",
    },
    "Classification": {
        "related": "Test whether languages are related.",
        "tree": "Infer a family tree.",
        "cladistics": "Find the shortest trees for characters with a direction of change.",
    },
    "Dictionaries, atlases and texts": {
        "dictionary": "Build a comparative dictionary.",
        "dialects": "Measure and map a dialect atlas.",
        "spelling": "Normalise and search historical spellings.",
        "corpora": "Compare languages by their raw text.",
        "paradigms": "Find paradigms and morphemes in a list of words.",
    },
    "Sound systems": {
        "inventories": "Find which sounds occur together across languages.",
        "ot": "Learn constraint rankings, and test readings of a script.",
        "evolve": "Simulate the dialects that can arise from a paradigm.",
    },
}

INTERRUPTED = 130
_EVERYWHERE = Group("Options of every command", sort_key=len(COMMANDS))


def build_app(called: Sequence[str]) -> App:
    app = App(
        name="urform",
        help="The comparative method, from a word list to proto-forms and sound laws.\n\n"
        "Try `urform example -o demo`, then `urform run demo/polynesian.tsv -o out`. "
        "`urform COMMAND --help` shows a command's options and an example.",
        version=__version__,
        default_parameter=Parameter(negative=()),
        result_action="return_value",
        exit_on_error=False,
    )
    # Cyclopts would turn Ctrl-C into an orderly exit, which waits for every running job.
    app.suppress_keyboard_interrupt = app.meta.suppress_keyboard_interrupt = False
    for position, (title, commands) in enumerate(COMMANDS.items()):
        group = Group(title, sort_key=position)
        for order, (name, summary) in enumerate(commands.items()):
            shown = None if name in called else summary  # a summary would replace the command's own, fuller help
            app.command(f"urform.cli.{name}:command", name=name, help=shown, group=group, sort_key=order)
    app["--help"].group = app["--version"].group = _EVERYWHERE

    @app.meta.default
    def launch(
        *arguments: Annotated[str, Parameter(show=False, allow_leading_hyphen=True)],
        threads: Annotated[int | None, Parameter(group=_EVERYWHERE, help="Cores to use; all by default.")] = None,
        scheduler: Annotated[str | None, Parameter(group=_EVERYWHERE, help="Address of a Dask cluster to use.")] = None,
        quiet: Annotated[bool, Parameter(group=_EVERYWHERE, negative=(), help="Print errors only.")] = False,
    ) -> None:
        with reporting(Terminal(quiet=quiet)), workers(threads=threads, scheduler=scheduler):
            app(arguments)

    return app


def main(arguments: Sequence[str]) -> int:
    """Run one command line, and return its exit status."""
    try:
        build_app(arguments).meta(arguments, exit_on_error=False, result_action="return_value")
    except CycloptsError:  # already printed
        return 2
    except UrformError as error:
        print(printable(f"Error: {error}"), file=sys.stderr)
        return 1
    except BrokenPipeError:  # the reader, such as `head`, has seen enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except OSError as error:
        print(printable(f"Error: {error}"), file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return INTERRUPTED
    return 0
