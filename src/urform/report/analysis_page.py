"""`report.html`: an analysis as one page that works offline."""

import json
import os
import zlib
from base64 import b64encode
from pathlib import Path

from urform.analysis.results import Analysis
from urform.formats.output import write_text
from urform.report.pages import render
from urform.report.result_data import result_data
from urform.report.word_data import Data, proto_data, sound_colours, words_and_sets


def write_report(analysis: Analysis, path: str | os.PathLike[str]) -> None:
    packed = zlib.compress(json.dumps(report_data(analysis), ensure_ascii=False, separators=(",", ":")).encode(), 3)
    name, summary = Path(analysis.words.source).stem or "Word list", analysis.words.summary()
    page = render("analysis.html", name=name, summary=summary, data=b64encode(packed).decode())
    write_text(path, page)


def report_data(analysis: Analysis) -> Data:
    words, sets = words_and_sets(analysis.reconstruction.words)
    protos = proto_data(analysis.reconstruction)
    for cogid, proto in protos.items():
        sets[cogid]["proto"] = proto
    sounds = [*analysis.words.tokens.symbols, *(" ".join([p["tokens"], *p["row"]]) for p in protos.values())]
    return {"words": words, "sets": sets, "colours": sound_colours(sounds), "results": result_data(analysis)}
