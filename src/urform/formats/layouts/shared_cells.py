"""Entries in which one cell stands for several words: an etymon's reflexes, or the sites that share a form."""

import re
from dataclasses import replace
from itertools import chain

from urform.formats.entries import Entries, free_name
from urform.formats.layouts.reflexes import reflexes_in


def by_reflex(entries: Entries) -> Entries:
    found = [reflexes_in(cell) or [("", cell)] for cell in entries.columns["FORM"]]
    entries = entries.take([index for index, own in enumerate(found) for _ in own])
    languages, forms = zip(*chain.from_iterable(found), strict=True)
    return replace(entries, columns=entries.columns | {"DOCULECT": languages, "FORM": forms})


def by_site(entries: Entries) -> Entries:
    """A survey may give each word once, with all the sites that have it."""
    cells, concepts = entries.columns["DOCULECT"], entries.columns["CONCEPT"]
    sites = {cell: re.split(r" ?[,;] ?", cell) for cell in set(cells)}
    if len(set(chain.from_iterable(sites.values()))) >= len(sites):
        return entries
    slots = [(site, concept) for cell, concept in zip(cells, concepts, strict=True) for site in sites[cell]]
    if len(set(slots)) < 0.7 * len(slots):  # the parts of names such as `Miji, East` recur in each concept
        return entries
    entries = entries.take([index for index, cell in enumerate(cells) for _ in sites[cell]])
    kept = {free_name("SOURCE_ID", entries.columns) if n == "ID" else n: own for n, own in entries.columns.items()}
    remarks = [*entries.remarks, "A word with several languages in one cell was given to each."]
    return replace(entries, columns=kept | {"DOCULECT": [site for site, _ in slots]}, remarks=remarks)
