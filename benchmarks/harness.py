"""What a timing case is. `run.py` measures them.

Each module in `cases/` defines `cases(bench)`, a generator of `Case`s. It is given a `Bench`, writes the inputs that it
needs into `bench.scratch`, and asks `bench.wants(size)` before it makes an input that is slow to make:

    def cases(bench):
        for size, words in bench.word_lists():
            yield Case(
                "cognates", size, words.name,
                command=["cognates", words, "-o", "out.tsv"],
                api=(f"import urform; words = urform.read({str(words)!r})", "urform.find_cognates(words)"),
                peer=Peer("LingPy LexStat", bench.peer_script("lexstat.py", words)),
            )

Every measurement is a process of its own, started in `bench.scratch`. One that compiles a kernel is made again.
"""

import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

SIZES = ("small", "large", "tenfold", "huge")


@dataclass(frozen=True)
class Peer:
    name: str
    command: Sequence[object]  #: a whole command line. If its last line of output is `seconds X`, X is its time


@dataclass(frozen=True)
class Case:
    name: str
    size: str  #: `tenfold` is ten times `large`; `huge` is run only on request
    input: str  #: a few words on the input, such as `67 languages, 12,691 words`
    command: Sequence[object] = ()  #: the arguments of `urform`
    api: tuple[str, str] | None = None  #: Python to run untimed, then the statement to time
    peer: Peer | None = None
    cold: bool = False  #: the command starts with no kernel compiled


@dataclass(frozen=True)
class Bench:
    data: Path  #: the folder of real data
    scratch: Path
    peer_python: Path  #: an interpreter with the libraries in `peers/requirements.txt`
    sizes: Sequence[str]

    def wants(self, size: str) -> bool:
        return size == "small" or size in self.sizes

    def peer_script(self, name: str, *arguments: object) -> list[object]:
        """The command line that runs a script from `peers/`."""
        return [self.peer_python, Path(__file__).parent / "peers" / name, *arguments]

    def real_list(self, name: str, *, judged: bool = False) -> Path:
        """A list from `cognates/dev`, without its `COGID` unless `judged`."""
        import urform

        path = self.scratch / f"{name}{'_judged' * judged}.tsv"
        if not path.exists():
            words = urform.read(self.data / "cognates" / "dev" / f"{name}.tsv")
            urform.write(words if judged else words.without_columns("COGID"), path)
        return path

    def simulated_list(self, languages: int, concepts: int, *, judged: bool = False) -> Path:
        import urform
        from urform.laws.simulation import simulate_family

        path = self.scratch / f"simulated_{languages}x{concepts}{'_judged' * judged}.tsv"
        if not path.exists():
            words = simulate_family(languages=languages, concepts=concepts, seed=1).words
            urform.write(words if judged else words.without_columns("COGID"), path)
        return path

    def word_lists(self, *, judged: bool = False) -> Iterator[tuple[str, Path]]:
        """The word list of each size that is wanted: 1,037 words, 12,691, about 127,000 and about 400,000."""
        yield "small", self.real_list("birchallchapacuran", judged=judged)
        if self.wants("large"):
            yield "large", self.real_list("rama2018pamanyungan", judged=judged)
        if self.wants("tenfold"):
            yield "tenfold", self.simulated_list(670, 190, judged=judged)
        if self.wants("huge"):
            yield "huge", self.simulated_list(2000, 200, judged=judged)


URFORM = (sys.executable, "-m", "urform")
