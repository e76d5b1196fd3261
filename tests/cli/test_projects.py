"""Commands that take a project use all that was decided in it."""

import shutil
from contextlib import closing
from pathlib import Path

from urform.formats.project_file import ProjectFile
from urform.formats.tables import read_records

FIXTURE = Path(__file__).parents[1] / "formats" / "version_1.urform"


def test_settled_protoforms_and_laws_reach_reconstruct_laws_and_derive(urform):
    shutil.copy(FIXTURE, "p.urform")
    with closing(ProjectFile("p.urform")) as project:
        settled = {cogid: decision.value for cogid, decision in project.decisions["proto"].items()}
    urform("reconstruct", "p.urform", "-o", "forms.tsv")
    forms = {row["COGID"]: (row["TOKENS"], row["CONFIDENCE"]) for row in read_records("forms.tsv", ["COGID"])}
    assert settled
    assert {cogid: forms[cogid] for cogid in settled} == {cogid: (tokens, "1") for cogid, tokens in settled.items()}
    urform("laws", "p.urform", "-o", "laws.txt")
    urform("run", "p.urform", "-o", "out")
    assert Path("laws.txt").read_bytes() == Path("out/laws.txt").read_bytes()
    urform("derive", "p.urform", "--laws", "laws.txt", "-o", "derived.tsv")
    assert "Proto" not in read_records("derived.tsv", ["DOCULECT"]).column("DOCULECT")
