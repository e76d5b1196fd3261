"""The learner beside Praat's, and the loop for dead languages on simulated scripts.

Usage: python benchmarks/accuracy/ot.py DATA
"""

import runpy
import shutil
import subprocess
import sys
import tempfile
from itertools import product
from pathlib import Path

import numpy as np

from urform.formats.praat import write_grammar
from urform.texts.ot import Attestation, Schedule, learn_rankings, rank_hypotheses, read_hypotheses, read_tableaux

ROOT = Path(__file__).parents[2]
RUNS = 20


def learned_by_praat(tableaux, folder):
    """With the settings of Praat's manual: 100,000 forms at each of four plasticities from 1 to 0.001."""
    write_grammar(folder / "start.OTGrammar", tableaux)
    rows = zip(tableaux.owners, tableaux.candidates, tableaux.frequencies, strict=True)
    pairs = "".join(f'"{tableaux.inputs[owner]}" "{form}" {count}\n' for owner, form, count in rows)
    header = f'File type = "ooTextFile"\nObject class = "PairDistribution"\n{len(tableaux.candidates)}\n'
    (folder / "pairs").write_text(header + pairs, encoding="utf-8")
    script = f"""for run to {RUNS}
        grammar = Read from file: "start.OTGrammar"
        Reset all rankings: 100
        Read from file: "pairs"
        plusObject: grammar
        Learn: 2, "Symmetric all", 1, 100000, 0.1, 4, 0.1, "yes", 1
        selectObject: grammar
        Save as text file: string$ (run) + ".OTGrammar"
    endfor"""
    (folder / "learn.praat").write_text(script, encoding="utf-8")
    subprocess.run(["praat", "--run", folder / "learn.praat"], check=True, stderr=subprocess.DEVNULL)
    learned = [read_tableaux(folder / f"{run + 1}.OTGrammar", folder / "pairs") for run in range(RUNS)]
    return [learn_rankings(each, schedule=Schedule(iterations=0), seed=run) for run, each in enumerate(learned)]


def learner(data):
    tableaux = read_tableaux(data / "place_assimilation.OTGrammar", data / "place_assimilation.PairDistribution")
    learners = {"Urform": [learn_rankings(tableaux, reset=True, seed=run) for run in range(RUNS)]}
    if shutil.which("praat"):
        with tempfile.TemporaryDirectory() as folder:
            learners["Praat"] = learned_by_praat(tableaux, Path(folder))
    for name, grammars in learners.items():
        error = np.mean([np.abs(grammar.predicted - grammar.observed).max() for grammar in grammars])
        correct = np.mean([grammar.fraction_correct for grammar in grammars])
        print(f"place assimilation, {name}: largest error in a share {error:.4f}, fraction correct {correct:.4f}")


def scripts():
    simulate = runpy.run_path(str(ROOT / "scripts" / "simulate_phonology.py"))["simulated_script"]
    hypotheses = read_hypotheses(ROOT / "src" / "urform" / "examples" / "cuneiform_hypotheses.txt")
    for slips in (0, 0.05, 0.15):
        picked, highest = [], []
        for seed, truth in enumerate(product(["H3a", "H3b", "H3c"], ["H4a", "H4b"], range(3))):
            rows = simulate(*truth[:2], slips=slips, seed=seed).rows
            attested = [Attestation(spelling, source, word) for word, spelling, source, _ in rows]
            study = rank_hypotheses(attested, hypotheses, schedule=Schedule(iterations=40_000))
            for group, true in zip(("H3", "H4"), truth, strict=False):
                picked.append(study.best.get(group) == true)
                highest.append(next(s.name for s in study.standings if s.group == group) == true)
        print(f"slips {slips:.0%}: picked {sum(picked)} of {len(picked)}; by ranking alone {sum(highest)}")


if __name__ == "__main__":
    learner(Path(sys.argv[1]) / "optimality")
    scripts()
