"""A proto-language for an atlas, by the comparative method."""

import numpy as np

from urform.analysis.steps import align_cognates
from urform.core.atlas import Atlas
from urform.core.progress import listed, note
from urform.core.tree import Tree
from urform.core.wordlist import Wordlist
from urform.dialects import cluster_sites, site_distances
from urform.dialects.parameters import complete_sites
from urform.dialects.segments import segmented
from urform.reconstruct.methods import reconstruct

WITNESSES = 24


def reconstruct_etyma(atlas: Atlas) -> dict[str, list[str]]:
    """Each item's proto-form: that of its cognate set with the most witnesses."""
    atlas.require("transcribed", "Reconstruction")
    words = align_cognates(_wordlist(atlas, _witnesses(atlas)))
    # Changes cross a continuum as waves. On a tree, one that covers an early branch would pass for the ancestor.
    result = reconstruct(words, tree=Tree.flat(words.doculects))
    forms = sorted(result.forms, key=lambda form: len(form.aligned.rows))
    largest = {result.concept(form): "".join(form.tokens) for form in forms}
    return {item.name: [largest[item.name]] for item in atlas.items if largest.get(item.name)}


def _witnesses(atlas: Atlas) -> list[int]:
    """The central site of each cluster, so that a densely surveyed area has no more say than its variety deserves."""
    if len(atlas.sites) <= WITNESSES:
        return list(range(len(atlas.sites)))
    distances = site_distances(atlas, method="plain")
    clusters = cluster_sites(distances, count=min(WITNESSES, len(complete_sites(distances.matrix))))
    coverage, witnesses = atlas.answered.sum(axis=1), []
    for cluster in range(1, clusters.count + 1):
        sites = np.flatnonzero(clusters.labels == cluster)
        witnesses.append(int(sites[(distances.matrix[np.ix_(sites, sites)].sum(axis=1) / coverage[sites]).argmin()]))
    note(f"Reconstructing from {len(witnesses)} typical sites: {listed(atlas.sites[site] for site in witnesses)}.")
    return witnesses


def _wordlist(atlas: Atlas, sites: list[int]) -> Wordlist:
    """Without diacritics, most of which record a transcriber's ear and not a proto-sound."""
    forms, rows = segmented(atlas.items, diacritics=False), []
    for index, item in enumerate(atlas.items):
        own = forms.of_item(index)
        for site, form in zip(sites, item.leading_forms()[sites].tolist(), strict=True):
            if form >= 0 and len(own[form]):
                rows.append((atlas.sites[site], item.name, " ".join(own.decode(form))))
    return Wordlist.from_rows(rows)
