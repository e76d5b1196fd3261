"""The write-up in each format: the command with the whole analysis, and the API from a finished one."""

from collections.abc import Iterator

from harness import Bench, Case

import urform


def cases(bench: Bench) -> Iterator[Case]:
    for size, path in bench.word_lists(judged=True):
        about, setup = urform.read(path).summary(), f"import urform; analysis = urform.analyse({str(path)!r})"
        for extension in ("docx", "tex", "html", "xlsx"):
            api = setup, f"urform.publish(analysis, 'paper.{extension}')"
            yield Case(f"publish {extension}", size, about, ["publish", path, "-o", f"paper.{extension}"], api)
