"""One word list, laid out at random in the ways that linguists lay out theirs."""

import random
from dataclasses import dataclass

LANGUAGES = ["Kola", "Tabu", "Upper Weno", "Siru (Nafra)", "Ma'a", "Érom", "Dunge", "Pilai"]
GLOSSES = {
    "English": "eye five two fish louse three ear road sky fire hand stone rain tooth bird leaf blood night "
    "word branch",
    "Spanish": "ojo cinco dos pescado piojo tres oreja camino cielo fuego mano piedra lluvia diente pájaro hoja sangre "
    "noche palabra rama",
}
NOTES = ["also used of animals", "older speakers only", "check", "cf. the next word"]
_LAWS = ["tk", "lr", "pf", "sh", "kʔ", "ŋn", "uo", "ie", "aə", "rl", "sʃ", "oɔ"]


@dataclass
class Family:
    languages: list
    concepts: list
    translations: list  # of the concepts into a second language
    words: dict  # by language and concept: the form, and its set's number within the concept


def family(rng):
    size, names = rng.randint(8, 20), rng.sample(LANGUAGES, rng.randint(3, 8))
    first, second = sorted(GLOSSES, reverse=rng.random() < 0.2)
    laws = {name: str.maketrans(dict(rng.sample(_LAWS, 3))) for name in names}
    words = {}
    for concept in GLOSSES[first].split()[:size]:
        etyma = ["".join(rng.choice("ptkmnŋslr") + rng.choice("aiuo") for _ in range(rng.randint(2, 3))) for _ in "123"]
        for name in names:
            if name == names[0] or not words or rng.random() < 0.93:
                number = rng.choices([0, 1, 2], [7, 2, 1])[0]
                words[name, concept] = etyma[number].translate(laws[name]), number
    return Family(names, GLOSSES[first].split()[:size], GLOSSES[second].split()[:size], words)


def spelled(form):
    for sound, letters in {"ŋ": "ng", "ʔ": "'", "ə": "e", "ʃ": "sh", "ɔ": "o"}.items():
        form = form.replace(sound, letters)
    return form


class Sheet:
    """`rows` hold the family's words and, if `judged`, its sets. `choices` tells how."""

    def __init__(self, family, rng):
        self.family, self.rng, self.choices, self.judged = family, rng, {}, False
        self.blank = self.pick("missing", ["", "", "?", "-", "---"])
        self.labels = self.pick("labels", ["123456789", "012345678", "ABCDEFGHI", "abcdefghi"])
        self.rows = self.pick("shape", [self.wide, self.wide, self.turned, self.turned, self.long, self.sets])()
        if self.maybe("title"):
            self.rows = [
                ["A comparative word list"],
                *[["Compiled by", "J. Smith"]] * self.maybe("author"),
                [],
                *self.rows,
            ]
        if self.maybe("footnote"):
            self.rows += [[], ["Forms in brackets are from older sources."]]

    def pick(self, name, options):
        chosen = self.rng.choice(options)
        self.choices[name] = getattr(chosen, "__name__", chosen)
        return chosen

    def maybe(self, name, chance=0.25):
        if found := self.rng.random() < chance:
            self.choices[name] = True
        return found

    def text(self):
        return "".join("\t".join(row) + "\n" for row in self.rows)

    def cell(self, part, language, concept):
        if (language, concept) not in self.family.words:
            return self.blank if part == "form" else ""
        form, number = self.family.words[language, concept]
        label = self.labels[number] if number < 9 else str(number + 1)
        note = self.rng.choice(NOTES) if self.rng.random() < 0.2 else ""
        return {"form": form, "spelling": spelled(form), "set": label, "note": note}[part]

    def parts(self):
        parts = self.pick(
            "parts",
            ["form"] * 3
            + ["form set"] * 3
            + ["spelling form", "form note", "form set note", "spelling form set", "set form"],
        ).split()
        self.judged = "set" in parts
        return parts

    def headings(self, names, parts):
        """One or two lines of headings, for a line of each part under each name."""
        told = {"form": "IPA" if "spelling" in parts else self.pick("form", ["Form", "Word", "IPA"]), "note": "Notes"}
        told |= {"spelling": "Orthography", "set": self.pick("set", ["Cognate", "cog", "Cognate set", "CogID"])}
        styles = ["two lines", "two lines merged", "suffix"] + ["bare"] * (parts[0] != "set")
        styles += ["blank", "blank", "repeated"] * (parts == ["form", "set"])
        style = self.pick("headings", styles if len(parts) > 1 else ["blank"])
        lines = [(name, part, part == parts[0]) for name in names for part in parts]
        if style.startswith("two lines"):
            return [
                [name * (first or "merged" in style) for name, _, first in lines],
                [told[part] for _, part, _ in lines],
            ]
        later = {"suffix": "{} {}", "bare": "{1}", "blank": "", "repeated": "{}"}[style]
        return [[name if first and part != "set" else later.format(name, told[part]) for name, part, first in lines]]

    def about_concepts(self):
        """Lines along the concepts, each a heading with a cell for each."""
        concepts, rng = self.family.concepts, self.rng
        is_english = concepts[0] != "ojo"
        corner = self.pick(
            "corner", ["Gloss", "Meaning", "Concept", "English" if is_english else "Español", "", "Item"]
        )
        lines = [(corner, concepts)]
        if self.maybe("numbers", 0.4):
            lines.insert(0, (self.pick("number", ["No.", "", "ID", "#"]), [str(n + 1) for n in range(len(concepts))]))
        if is_english and self.family.translations and self.maybe("second gloss"):
            lines.append(("Spanish", self.family.translations))
        if self.maybe("category"):
            kinds = [rng.choice(["noun", "verb", "adj"]) for _ in concepts]
            lines.append((self.pick("category", ["POS", "Word class", "Type"]), kinds))
        return lines, [heading for heading, _ in lines].index(corner) if corner else int("numbers" in self.choices)

    def about_languages(self):
        names, lines = self.family.languages, {}
        if self.maybe("groups", 0.3):
            groups = ["North" if 2 * at < len(names) else "South" for at in range(len(names))]
            lines["before"] = (
                self.pick("group", ["Subgroup", "", "Group", "Branch"]),
                dict(zip(names, groups, strict=True)),
            )
        if self.maybe("codes"):
            lines["after"] = "Glottocode", {name: f"abcd{1234 + at}" for at, name in enumerate(names)}
        elif self.maybe("collectors", 0.15):
            lines["after"] = "Source", {name: f"Smith {1950 + at}" for at, name in enumerate(names)}
        return lines

    def wide(self):
        parts, (margin, label), extra = self.parts(), self.about_concepts(), self.about_languages()
        below = parts == ["form", "set"] and self.maybe("sets below")
        across = ["form"] if below else parts
        corner, pad = [heading for heading, _ in margin], [""] * len(margin)
        ending = self.pick("last", [None, None, "Notes", "Elicited by"])

        def block(names):
            first, *second = self.headings(names, across)
            rows = [corner + first + [ending] * bool(ending), *(pad + line for line in second)]
            for side, (heading, values) in extra.items():
                line = [
                    *pad[:label],
                    heading,
                    *pad[label + 1 :],
                    *(values[name] * (part == across[0]) for name in names for part in across),
                ]
                rows.insert(0 if side == "before" else len(rows), line)
            for at, concept in enumerate(self.family.concepts):
                if at % 6 == 0 and sections:
                    rows.append([f"PART {at // 6 + 1}"])
                last = {"Notes": NOTES[at % 4] * (at % 3 == 0), "Elicited by": "JS" if at % 3 else "MK", None: ""}[
                    ending
                ]
                rows.append(
                    [cells[at] for _, cells in margin]
                    + [self.cell(part, name, concept) for name in names for part in across]
                    + [last]
                )
                rows += [pad + [self.cell("set", name, concept) for name in names]] * below
            return rows

        names, sections = self.family.languages, self.maybe("sections", 0.15)
        if len(names) % 2 == 0 and not self.judged and len(parts) == 1 and self.maybe("blocks"):
            return [*block(names[: len(names) // 2]), [], *block(names[len(names) // 2 :])]
        return block(names)

    def turned(self):
        parts, (margin, label), extra = self.parts(), self.about_concepts(), self.about_languages()
        corner = self.pick("corner", ["Language", "Language", "", "Village", "Meaning", "WORD"])
        below = parts == ["form", "set"] and self.maybe("sets below")
        across = ["form"] if below else parts
        before, after = ([extra[side]] if side in extra else [] for side in ("before", "after"))

        def block(span):
            concepts, rows = [self.family.concepts[at] for at in span], []
            pad = [""] * (len(before) + 1 + len(after))
            for at, (heading, cells) in enumerate(margin):
                if at == label:
                    first, *second = self.headings(concepts, across)
                    rows += [
                        [*(h for h, _ in before), corner, *(h for h, _ in after), *first],
                        *(pad + line for line in second),
                    ]
                else:
                    line = [cells[own] * (part == across[0]) for own in span for part in across]
                    rows.append([*pad[: len(before)], heading, *pad[len(before) + 1 :], *line])
            for name in self.family.languages:
                left = [*(values[name] for _, values in before), name, *(values[name] for _, values in after)]
                rows.append(left + [self.cell(part, name, concept) for concept in concepts for part in across])
                rows += [pad + [self.cell("set", name, concept) for concept in concepts]] * below
            return rows

        size = len(self.family.concepts)
        if self.maybe("blocks"):
            state, rows = self.rng.getstate(), []
            for start in range(0, size, 6):
                self.rng.setstate(state)  # the same headings in each
                rows += [*block(range(start, min(start + 6, size))), []]
            return rows
        return block(range(size))

    def sets(self):
        self.judged, (margin, _) = True, self.about_concepts()
        named, repeats = self.maybe("set column", 0.5), not self.maybe("concept once")
        rows = [[heading for heading, _ in margin] + ["Set"] * named + self.family.languages]
        for at, concept in enumerate(self.family.concepts):
            own = {name: self.family.words.get((name, concept), ("", -1)) for name in self.family.languages}
            for order, number in enumerate(sorted({number for _, number in own.values()} - {-1})):
                left = [cells[at] * (repeats or not order) for _, cells in margin] + [str(order + 1)] * named
                rows.append(left + [form if its == number else self.blank for form, its in own.values()])
        return rows

    def long(self):
        told = {
            "language": self.pick("language", ["Language", "DOCULECT", "Village", "lg", "Variety name"]),
            "concept": self.pick("concept", ["Gloss", "CONCEPT", "English", "meaning_id", "prompt"]),
            "form": self.pick("form", ["Form", "IPA", "item", "Response", "Word"]),
        }
        optional = {
            "set": self.pick("set", ["COGID", "cogn_set", "Cognacy"]),
            "note": "Comments",
            "group": "Subgroup",
            "by": "Elicited by",
            "row": "No.",
        }
        told |= {part: heading for part, heading in optional.items() if self.maybe(part + " column", 0.35)}
        order, self.judged = self.rng.sample(list(told), len(told)), "set" in told
        slots = list(self.family.words)
        outer = self.pick("sorted by", ["concept", "language"])
        slots.sort(key=lambda slot: self.family.languages.index(slot[0]) if outer == "language" else 0)
        grouping = self.pick("grouping", [None] * 4 + ["once", "sections"])
        order = [part for part in order if part != outer or grouping != "sections"]
        rows, previous = [[told[part] for part in order]], None
        for number, (language, concept) in enumerate(slots, 1):
            cells = {"language": language, "concept": concept, "row": str(number), "by": self.rng.choice(["JS", "MK"])}
            cells["group"] = "North" if self.family.languages.index(language) < 2 else "South"
            is_new, previous = cells[outer] != previous, cells[outer]
            rows += [[cells[outer]]] * (is_new and grouping == "sections")
            cells[outer] *= is_new or grouping != "once"
            rows.append([cells[part] if part in cells else self.cell(part, language, concept) for part in order])
        return rows


def random_sheet(seed):
    rng = random.Random(seed)
    return Sheet(family(rng), rng)


def is_right(sheet, words):
    """Whether the list has just the family's words and, if the sheet gives them, its sets."""
    slots = list(zip(words["DOCULECT"], words["CONCEPT"], strict=True))
    given = sheet.family.words
    if sorted(zip(slots, words["FORM"], strict=True)) != sorted((slot, form) for slot, (form, _) in given.items()):
        return False
    pairs = {(cogid, (slot[1], given[slot][1])) for slot, cogid in zip(slots, words.cogids.tolist(), strict=True)}
    if not sheet.judged:
        return not words.cogids.any()
    return words.cogids.all() and len(pairs) == len(dict(pairs)) == len({right for _, right in pairs})
