"""`report.html`: an analysis as one page that works offline."""

import json
import os
import zlib
from base64 import b64encode
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from urform.analysis.results import Analysis
from urform.core.parallel import spans
from urform.formats.output import write_text
from urform.report.pages import render
from urform.report.result_data import result_data
from urform.report.word_data import proto_data, sound_colours, words_and_sets

_WORDS_AT_ONCE = 10_000
_json = partial(json.dumps, ensure_ascii=False, separators=(",", ":"))


def write_report(analysis: Analysis, path: str | os.PathLike[str]) -> None:
    packer = zlib.compressobj(3)
    packed = b"".join([*(packer.compress(text.encode()) for text in _json_parts(analysis)), packer.flush()])
    name, summary = Path(analysis.words.source).stem or "Word list", analysis.words.summary()
    page = render("analysis.html", name=name, summary=summary, data=b64encode(packed).decode())
    write_text(path, page)


def _json_parts(analysis: Analysis) -> Iterator[str]:
    """One object, in pieces: a large list's data and its whole text would double the memory of a run."""
    yield f'{{"results":{_json(result_data(analysis))},"words":['
    words, sets = words_and_sets(analysis.reconstruction.words)
    for start, stop in spans(len(words), _WORDS_AT_ONCE):
        yield "," * bool(start) + _json(words[start:stop])[1:-1]
    del words
    protos = proto_data(analysis.reconstruction)
    for cogid, proto in protos.items():
        sets[cogid]["proto"] = proto
    sounds = [*analysis.words.tokens.symbols, *(" ".join([p["tokens"], *p["row"]]) for p in protos.values())]
    yield f'],"sets":{_json(sets)},"colours":{_json(sound_colours(sounds))}}}'
