from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from cyclopts import App, Parameter

from urform.cli.options import Output
from urform.core.errors import InputError, OutputError, Place
from urform.core.progress import counted, listed, note
from urform.core.table import Table
from urform.formats.output import output_file, write_text
from urform.formats.tables import write_table
from urform.formats.text import read_text
from urform.laws import read_laws
from urform.texts import spelling
from urform.texts.spelling.evaluation import MOST_PAIRS
from urform.texts.spelling.named_measures import MeasureName
from urform.texts.spelling.retrieval import TOP

command = App(name="spelling", help="Normalise and search historical spellings.")

OldWords = Annotated[Path, Parameter(help="A table with HISTORICAL, a word per line, or raw text.")]
Pairs = Annotated[Path | None, Parameter(name="--pairs", help="A table of HISTORICAL and MODERN to learn from.")]
Lexicon = Annotated[Path | None, Parameter(name="--lexicon", help="Modern words, one a line.")]
_PLAIN: tuple[MeasureName, ...] = ("levenshtein", "jaro-winkler", "bigram", "soundex")
_DOUBTFUL = 0.8


@Parameter(name="*", group="The distance between spellings")
@dataclass(frozen=True)
class Measuring:
    measure: MeasureName | None = None
    """By default `rules` if there are rules, `stochastic` if there are pairs or costs, or else `levenshtein`."""
    costs: Path | None = None
    """Edit costs, as `learn` and the evaluation page save them."""
    rules: Path | None = None
    """Laws that rewrite both spellings before they are compared."""

    def build(self, pairs: list[tuple[str, str]] | None) -> spelling.Measure:
        costs = spelling.read_costs(self.costs) if self.costs else None
        rules = read_laws(self.rules, letters=True) if self.rules else None
        return spelling.spelling_measure(self.measure, pairs=pairs, costs=costs, rules=rules)


_UNSET = Measuring()


@command.command(sort_key=0, alias="normalize")
def normalise(
    words: OldWords,
    /,
    *,
    pairs: Annotated[Path, Parameter(help="A table of HISTORICAL and MODERN to learn from, best in text order.")],
    output: Output,
    lexicon: Lexicon = None,
    measuring: Measuring = _UNSET,
) -> None:
    """Give each word its modern spelling.

    By default it weighs changes of several letters, the modern language and the neighbouring words. With a measure,
    costs or rules, it takes the pairs' commonest answer, or else the nearest modern word.

    Example: `urform spelling normalise old_letter.txt --pairs old_pairs.tsv -o modern.tsv`
    """
    with output_file(output, [words, pairs, lexicon, measuring.costs, measuring.rules]) as draft:
        text, examples = spelling.read_words(words), spelling.read_pairs(pairs)
        modern = spelling.read_lexicon(lexicon) if lexicon else []
        measure = None if measuring == _UNSET else measuring.build(examples)
        result = spelling.normalise(text, examples, lexicon=modern, measure=measure)
        write_table(draft, result)
    changed = sum(old != new for old, new in zip(result.historical, result.modern, strict=True))
    doubtful = sum(confidence < _DOUBTFUL for confidence in result.confidence)
    advice = f" Check the {doubtful:,} with a CONFIDENCE under {_DOUBTFUL} first." if doubtful else ""
    note(f"Respelled {changed:,} of {counted(len(result), 'word')}.{advice}")


@command.command(sort_key=1)
def search(
    word: str,
    texts: list[Path],
    /,
    *,
    output: Annotated[Path | None, Parameter(name=["--output", "-o"])] = None,
    pairs: Pairs = None,
    top: int = TOP,
    within: float | None = None,
    measuring: Measuring = _UNSET,
) -> None:
    """Find a modern word in old texts, however it is spelled there.

    Example: `urform spelling search love old_letter.txt --pairs old_pairs.tsv`

    Parameters
    ----------
    word
        The modern spelling.
    texts
        Plain text files.
    output
        Write the places to this table instead of printing them.
    top
        The most spellings to find.
    within
        The greatest distance; by default, two fifths of that from an ordinary word of the texts.
    """

    def find() -> Table:
        measure = measuring.build(spelling.read_pairs(pairs) if pairs else None)
        contents = {str(path): read_text(path) for path in texts}
        return spelling.find_variants(word, contents, measure, top=top, within=within)

    if output:
        with output_file(output, [*texts, pairs, measuring.costs, measuring.rules]) as draft:
            write_table(draft, found := find())
    else:
        for _, distance, text, line, before, own, after in (found := find()).rows:
            print(f"{distance:5.2f}  {text}:{line:<5} {before:>40} [{own}]{' ' * after[:1].isalnum()}{after}")
    variants = dict.fromkeys(found.column("VARIANT"))
    if variants:
        note(f"Found {counted(len(found), 'place')}, spelled {listed(variants, TOP)}.")
    else:
        note("No spelling is near enough. Give --within a large number to see the nearest.")


@command.command(sort_key=2)
def rank(
    words: OldWords,
    /,
    *,
    lexicon: Annotated[Path, Parameter(help="Modern words, one a line.")],
    output: Output,
    pairs: Pairs = None,
    top: int = TOP,
    measuring: Measuring = _UNSET,
) -> None:
    """List the nearest modern words to each old spelling.

    Example: `urform spelling rank old_letter.txt --lexicon old_pairs.tsv --pairs old_pairs.tsv -o nearest.tsv`

    Parameters
    ----------
    top
        How many for each.
    """
    with output_file(output, [words, lexicon, pairs, measuring.costs, measuring.rules]) as draft:
        measure = measuring.build(spelling.read_pairs(pairs) if pairs else None)
        found = spelling.rank_spellings(spelling.read_words(words), spelling.read_lexicon(lexicon), measure, top=top)
        write_table(draft, found)
    note(f"Ranked modern words for {counted(found.column('RANK').count(1), 'spelling')}.")


@command.command(sort_key=3)
def learn(pairs: Path, /, *, output: Output) -> None:
    """Learn the cost of each edit, to read, change and use again.

    Example: `urform spelling learn old_pairs.tsv -o costs.tsv`

    Parameters
    ----------
    pairs
        A table of HISTORICAL and MODERN.
    """
    with output_file(output, [pairs]) as draft:
        costs = spelling.learn_costs(spelling.read_pairs(pairs))
        write_table(draft, costs)
    note(f"The cheapest edits: {listed(costs.table().column('EDIT')[:8])}.")


@command.command(sort_key=4)
def evaluate(
    test: Path,
    /,
    *,
    output: Output,
    pairs: tuple[Path, ...] = (),
    costs: tuple[Path, ...] = (),
    rules: tuple[Path, ...] = (),
    lexicon: Lexicon = None,
    most: int = MOST_PAIRS,
) -> None:
    """Compare measures in a page for the browser, and tune their costs there.

    Example: `urform spelling evaluate old_test_pairs.tsv --pairs old_pairs.tsv -o measures.html`

    Parameters
    ----------
    test
        A table of HISTORICAL and MODERN to test on.
    output
        A page (.html), or a table of the scores.
    pairs
        Pairs from which a stochastic distance is learned. Repeat the option to compare several.
    costs
        Saved edit costs; also repeatable.
    rules
        Laws for a rule-based distance; also repeatable.
    most
        Of more pairs, an even sample of this size is tested.
    """
    from urform.report.spelling import evaluation_page

    sources = [*pairs, *costs, *rules]
    if len(set(sources)) < len(sources):
        raise InputError("One file is given for two measures.", "Give each once.")
    with output_file(output, [test, lexicon, *sources]) as draft:
        if output.suffix.lower() not in (".html", ".htm", ".tsv", ".csv", ".xlsx", ".docx", ".tex"):
            raise OutputError("The result is a page or a table.", "End the name in .html or .tsv.", Place(output))
        tested, modern = spelling.read_pairs(test), spelling.read_lexicon(lexicon) if lexicon else []
        built = [spelling.spelling_measure(pairs=spelling.read_pairs(path)) for path in pairs]
        built += [Measuring(costs=path).build(None) for path in costs]
        built += [Measuring(rules=path).build(None) for path in rules]
        kinds = ["stochastic"] * len(pairs) + ["costs"] * len(costs) + ["rules"] * len(rules)
        short = len({path.name for path in sources}) == len(sources)
        names = [f"{kind} ({path.name if short else path})" for kind, path in zip(kinds, sources, strict=True)]
        measures = dict(zip(names, built, strict=True)) | {name: spelling.spelling_measure(name) for name in _PLAIN}
        evaluation = spelling.evaluate_measures(tested, measures, lexicon=modern, most=most)
        if output.suffix.lower() in (".html", ".htm"):
            write_text(draft, evaluation_page(evaluation, title=test.name))
        else:
            write_table(draft, evaluation)
    firsts = (f"{row['MEASURE']} {row['P@1']:.1%}" for row in evaluation.table())
    note(f"Of {counted(len(evaluation.pairs), 'spelling')}, the modern word came first by {listed(firsts)}.")
