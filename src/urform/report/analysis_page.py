"""`report.html`: an analysis as one page that works offline."""

import json
import os
import zlib
from base64 import b64encode
from importlib.resources import files
from pathlib import Path

from urform.analysis.run import Analysis
from urform.formats.output import write_text
from urform.report.pages import render
from urform.report.result_data import result_data
from urform.report.word_data import Data, proto_data, sound_colours, words_and_sets


def write_report(analysis: Analysis, path: str | os.PathLike[str]) -> None:
    packed = zlib.compress(json.dumps(report_data(analysis), ensure_ascii=False, separators=(",", ":")).encode(), 3)
    name, summary = Path(analysis.words.source).stem or "Word list", analysis.words.summary()
    page = render("analysis.html", name=name, summary=summary, scripts=_scripts(), data=b64encode(packed).decode())
    write_text(path, page)


def report_data(analysis: Analysis) -> Data:
    words, sets = words_and_sets(analysis.reconstruction.words)
    protos = proto_data(analysis.reconstruction)
    for cogid, proto in protos.items():
        sets[cogid]["proto"] = proto
    sounds = [*analysis.words.tokens.symbols, *(" ".join([p["tokens"], *p["row"]]) for p in protos.values())]
    return {"words": words, "sets": sets, "colours": sound_colours(sounds), "results": result_data(analysis)}


def _scripts() -> dict[str, str]:
    """The modules that the workbench loads as files, here as addresses that hold them."""
    modules = sorted((files("urform.report") / "static" / "scripts").iterdir(), key=lambda module: module.name)
    return {f"shared/{m.name}": f"data:text/javascript;base64,{b64encode(m.read_bytes()).decode()}" for m in modules}
