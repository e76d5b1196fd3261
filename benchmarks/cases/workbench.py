"""Correspondence tables, and the workbench's answers."""

from collections.abc import Iterator

from harness import Bench, Case

_ALIGNED = """
import urform
from urform.correspondences import find_misalignments, find_patterns, pivot
words = urform.align_cognates(urform.read({path!r}))
a, b = words.doculects[:2]
"""
_PROJECT = """
import gc, tempfile, time, pathlib, urform
from urform.__main__ import GC_THRESHOLDS
gc.set_threshold(*GC_THRESHOLDS)  # as in `urform open`
from urform.workbench.desk import Desk
from urform.workbench.server import create_app
desk = Desk(pathlib.Path(tempfile.mkdtemp(dir=".")))
desk.start(urform.read({path!r}))
desk.updater.wait()
bench, client = desk.bench, create_app(desk, "key").test_client()
client.environ_base["HTTP_X_URFORM_TOKEN"] = "key"
def post(path, **body):
    assert client.post("/api/" + path, json=body | dict(revision=bench.project.revision)).status_code == 200
largest = max(bench.sets, key=lambda cogid: len(bench.sets[cogid]["words"]))
word = next(word for word in bench.words.values() if word["cogid"] != largest)
post("laws/try", language=word["language"])
"""
_ANSWERS = {
    "load the page's data": "client.get('/api/state').data",
    "move a word": "post('cognates/move', words=[word['id']], to=largest)",
    "pivot": "post('pivot/counts', rows=['Proto'], columns=[word['language']])",
    "try a law": "post('laws/try', language=word['language'], text='k > g')",
    "update": "post('cognates/confirm', set=largest); desk.updater.start()\n"
    "while desk.updater.running: time.sleep(0.01)",
}


def cases(bench: Bench) -> Iterator[Case]:
    for size, path in bench.word_lists():
        if size == "huge":
            continue
        aligned = _ALIGNED.format(path=str(path))
        command = ["correspondences", path, "-o", "out.tsv"]
        yield Case("correspondences", size, path.stem, command, (aligned, "find_patterns(words)"))
        yield Case("pivot", size, path.stem, api=(aligned, "pivot(words, rows=[a], columns=[b]).table()"))
        yield Case("misalignments", size, path.stem, api=(aligned, "find_misalignments(words)"))
        for name, statement in _ANSWERS.items() if size != "tenfold" else ():
            yield Case(f"workbench: {name}", size, path.stem, api=(_PROJECT.format(path=str(path)), statement))
