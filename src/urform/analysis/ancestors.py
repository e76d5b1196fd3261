"""Proto-languages as languages of an aligned list, so that cross-tables can compare them with their daughters."""

from collections.abc import Collection, Mapping, Sequence

from urform.align.extending import bracketed
from urform.analysis.kept_alignments import align_around
from urform.analysis.study import root_name
from urform.core.aligned import sounds_of
from urform.core.tree import Tree
from urform.core.wordlist import Wordlist
from urform.reconstruct import ProtoForm, Reconstruction
from urform.sounds import GAP


def node_name(tree: Tree, node: int, known: str | None = None) -> str:
    if node == tree.root:
        return root_name(tree.leaves, known)
    label = tree.label(node)
    return label if label.startswith("Proto") or not tree.children[node] else f"Proto-{label}"


def placed(tokens: Sequence[str], sounds: Sequence[str]) -> list[str]:
    """A form in the columns whose proto-sounds are `sounds`; no cells if their numbers do not tell where it goes."""
    own, sizes = sounds_of(" ".join(tokens)), [len(sounds_of(text)) for text in sounds]
    if sum(sizes) != len(own):
        return own if len(own) == len(sounds) else []
    remaining = iter(own)
    return [".".join(next(remaining) for _ in range(size)) or GAP for size in sizes]


def proto_row(form: ProtoForm) -> list[str]:
    return placed(form.tokens, [column.sound for column in form.columns])


def with_protoforms(reconstruction: Reconstruction, names: Collection[str] | None = None) -> Wordlist:
    """The daughters' aligned words, with the forms of the named proto-languages: by default, the root's."""
    words, tree, known = reconstruction.words, reconstruction.tree, reconstruction.known
    wanted = {root_name(tree.leaves, known)} if names is None else names
    labels = [node_name(tree, node, known) for node in range(len(tree))]
    ancestors = {
        (labels[node], form.cogid): (tokens, placed(tokens, [column.sound for column in form.columns]))
        for form in reconstruction
        for node, tokens in {**form.inner, tree.root: form.tokens}.items()
        if labels[node] in wanted and tree.children[node]
    }
    rows, ignored = list(words["TOKENS"]), {}
    for aligned in words.aligned_sets:
        ignored[aligned.cogid] = aligned.ignored
        for word, row in zip(aligned.words.tolist(), aligned.rows, strict=True):
            rows[word] = " ".join(row)
    concepts = {form.cogid: reconstruction.concept(form) for form in reconstruction}
    return with_ancestors(words.with_columns(ALIGNMENT=rows), ancestors, ignored, concepts)


def with_ancestors(
    words: Wordlist,
    ancestors: Mapping[tuple[str, int], tuple[Sequence[str], Sequence[str]]],
    ignored: Mapping[int, Collection[int]],
    concepts: Mapping[int, str],
) -> Wordlist:
    """Add forms, each given by language and set as its segments and its row; one with no row is aligned here.

    The words' `ALIGNMENT` holds sounds and gaps alone, and `ignored` the columns that each set has in brackets.
    """
    added = [
        {
            "ID": str(number),
            "DOCULECT": name,
            "CONCEPT": concepts[cogid],
            "TOKENS": " ".join(sounds_of(" ".join(row or tokens))),
            "COGID": str(cogid),
            "ALIGNMENT": " ".join(row),
        }
        for number, ((name, cogid), (tokens, row)) in enumerate(ancestors.items(), int(words.ids.max(initial=0)) + 1)
        if sounds_of(" ".join(tokens))
    ]
    joined = Wordlist({name: (*cells, *(row.get(name, "") for row in added)) for name, cells in words.columns.items()})
    cells = [
        " ".join(bracketed(cell.split(), ignored[cogid])) if cell and ignored.get(cogid) else cell
        for cell, cogid in zip(joined["ALIGNMENT"], joined.cogids.tolist(), strict=True)
    ]
    joined = joined.with_columns(ALIGNMENT=cells)
    return joined if all(row["ALIGNMENT"] for row in added) else align_around(joined)
