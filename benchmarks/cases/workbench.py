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
import gc, shutil, tempfile, time, pathlib, urform
from urform.__main__ import GC_THRESHOLDS
gc.set_threshold(*GC_THRESHOLDS)  # as in `urform open`
from urform.workbench.provisional import suggest_provisional_forms
from urform.workbench.state import ServerState
from urform.workbench.server import create_app, warm_up
saved, state = pathlib.Path({path!r}).with_suffix(".urform"), ServerState(pathlib.Path())
if not saved.exists():
    state.start(urform.read({path!r}), saved)
    state.updater.wait()
    state.opened.close()
project = shutil.copy(saved, tempfile.mkdtemp(dir="."))
"""
_OPEN = """
state.open(project)
state.updater.wait()
warm_up(state)
state.updater.follow = lambda: None  # an update is timed apart from the edit that starts it
opened, client = state.opened, create_app(state, "key").test_client()
client.environ_base["HTTP_X_URFORM_TOKEN"] = "key"
def post(path, **body):
    assert client.post("/api/" + path, json=body | dict(revision=opened.project.revision)).status_code == 200
update = state.updater.update.run
largest = max(opened.sets, key=lambda cogid: len(opened.sets[cogid]["words"]))
word = next(word for word in opened.words.values() if word["cogid"] != largest)
post("laws/try", language=word["language"])
"""
_BROWSER = """
import atexit, subprocess, sys
from playwright.sync_api import sync_playwright
server = subprocess.Popen([sys.executable, "-m", "urform", "open", project, "--no-browser"], stdout=subprocess.PIPE)
atexit.register(server.kill)
address = server.stdout.readline().decode().strip()
page = sync_playwright().start().chromium.launch(executable_path=shutil.which("chromium")).new_page()
page.set_default_timeout(0)
time.sleep(3)  # as long as a browser takes to open
def load():
    page.goto(address)
    page.wait_for_selector("main[data-view]")
def show(view):
    page.evaluate("view => location.hash = view", view)
    page.wait_for_function("view => document.querySelector('main').dataset.view == view", arg=view)
"""
_MOVE = "post('cognates/move', words=[word['id']], to=largest)"
_CONFIRMED = f"{_OPEN}post('cognates/confirm', set=largest); update()"
#: For each name, what comes first untimed, and what is timed.
_ACTIONS = {
    "open a project": ("", "state.open(project)"),
    "move a word": (_OPEN, _MOVE),
    "pivot": (_OPEN, "post('pivot/counts', rows=['Proto'], columns=[word['language']])"),
    "try a law": (_OPEN, "post('laws/try', language=word['language'], text='k > g')"),
    "move a word, and reconstruct its sets": (_OPEN, f"{_MOVE}; suggest_provisional_forms(opened)"),
    "update after a move": (f"{_OPEN}update()", f"{_MOVE}; update()"),
    "update after a law": (f"{_OPEN}update()", "post('laws/save', language=word['language'], text='k > g'); update()"),
    "update after a note": (_CONFIRMED, "post('notes/set', set=largest, text='a note'); update()"),
    "update after an undo": (f"{_OPEN}update(); {_MOVE}; update()", "post('undo'); update()"),
    "load the page in Chromium": (_BROWSER, "load()"),
    "draw five views in Chromium": (f"{_BROWSER}load()", "[*map(show, 'words cognates review laws tree'.split())]"),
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
        for name, (setup, statement) in _ACTIONS.items():
            yield Case(f"workbench: {name}", size, path.stem, api=(_PROJECT.format(path=str(path)) + setup, statement))
