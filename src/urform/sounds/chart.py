"""The IPA chart: base letters with their articulation, and what each diacritic adds."""

# Places run from the lips to the glottis, so that their order measures distance.
PLACES = (
    "bilabial", "labiodental", "dental", "alveolar", "postalveolar", "retroflex", "alveolopalatal",
    "palatal", "velar", "uvular", "pharyngeal", "epiglottal", "glottal",
)  # fmt: skip
HEIGHTS = ("close", "near-close", "close-mid", "mid", "open-mid", "near-open", "open")
BACKNESSES = ("front", "central", "back")

# A row per manner; in it a voiceless and a voiced letter per place, with a dot for none.
_CONSONANT_ROWS = {
    "stop": "pb ȹȸ .. td .. ʈɖ ȶȡ cɟ kg qɢ .. ʡ. ʔ.",
    "implosive": "ƥɓ .. .. ƭɗ .. .ᶑ .. ƈʄ ƙɠ ʠʛ .. .. ..",
    "click": "ʘ. .. ǀ. ǃ. .. ‼. .. ǂ. .. .. .. .. ..",
    "nasal": ".m .ɱ .. .n .. .ɳ .ȵ .ɲ .ŋ .ɴ .. .. ..",
    "trill": ".ʙ .. .. .r .. .. .. .. .. .ʀ .. .. ..",
    "tap": ".. .ⱱ .. .ɾ .. .ɽ .. .. .. .. .. .. ..",
    "fricative": "ɸβ fv θð sz ʃʒ ʂʐ ɕʑ çʝ xɣ χʁ ħʕ ʜʢ hɦ",
    "approximant": ".. .ʋ .. .ɹ .. .ɻ .. .j .ɰ .. .. .. ..",
    "lateral fricative": ".. .. .. ɬɮ .. ꞎ. .. .. .. .. .. .. ..",
    "lateral approximant": ".. .. .. .l .. .ɭ .ȴ .ʎ .ʟ .. .. .. ..",
    "lateral tap": ".. .. .. .ɺ .. .. .. .. .. .. .. .. ..",
    "lateral click": ".. .. .. ǁ. .. .. .. .. .. .. .. .. ..",
}

# A row per height; in it an unrounded and a rounded letter per backness.
_VOWEL_ROWS = ("iy ɨʉ ɯu", "ɪʏ ᵻᵿ .ʊ", "eø ɘɵ ɤo", "ᴇ. ə. .ⱺ", "ɛœ ɜɞ ʌɔ", "æ. ɐ. ..", "aɶ ᴀ. ɑɒ")

#: letter: (place, manner, voiced, traits)
CONSONANTS: dict[str, tuple[str, str, bool, frozenset[str]]] = {
    letter: (place, manner.split()[-1], bool(voiced), frozenset(manner.split()[:-1]))
    for manner, row in _CONSONANT_ROWS.items()
    for place, cell in zip(PLACES, row.split(), strict=True)
    for voiced, letter in enumerate(cell)
    if letter != "."
} | {
    "w": ("bilabial", "approximant", True, frozenset({"labiovelar"})),
    "ʍ": ("bilabial", "approximant", False, frozenset({"labiovelar"})),
    "ɥ": ("palatal", "approximant", True, frozenset({"labialized"})),
    "ɧ": ("velar", "fricative", False, frozenset({"palatalized"})),
}
SIBILANTS = frozenset("szʃʒʂʐɕʑ")

#: letter: (height, backness, rounded)
VOWELS: dict[str, tuple[str, str, bool]] = {
    letter: (height, backness, bool(rounded))
    for height, row in zip(HEIGHTS, _VOWEL_ROWS, strict=True)
    for backness, cell in zip(BACKNESSES, row.split(), strict=True)
    for rounded, letter in enumerate(cell)
    if letter != "."
} | {
    # The apical vowels of Sinology.
    "ɿ": ("close", "central", False),
    "ʅ": ("close", "central", False),
    "ʮ": ("close", "central", True),
    "ʯ": ("close", "central", True),
}

#: Ligatures, look-alikes and Americanist or Uralicist letters, as they are analysed.
SPELLINGS = {
    "ɡ": "g", "ʦ": "ts", "ʣ": "dz", "ʧ": "tʃ", "ʤ": "dʒ", "ʨ": "tɕ", "ʥ": "dʑ", "ꭧ": "ʈʂ", "ꭦ": "ɖʐ",
    "ɫ": "lˠ", "ł": "ɬ", "ƛ": "tɬ", "ɚ": "ə˞", "ɝ": "ɜ˞", "ǝ": "ə", "ә": "ə", "ı": "ɯ", "ɩ": "ɪ", "ι": "ɪ",
    "ɷ": "ʊ", "ε": "ɛ", "α": "ɑ", "γ": "ɣ", "δ": "ð", "φ": "ɸ", "ϕ": "ɸ", "ß": "β", "þ": "θ", "đ": "ð",
    "ɂ": "ʔ", "Ɂ": "ʔ", "ʆ": "ɕ", "ʓ": "ʑ", "ƞ": "n", "ɼ": "r̝", "ꞵ": "β", "ꭓ": "χ",
    "š": "ʃ", "ž": "ʒ", "č": "tʃ", "ǰ": "dʒ", "ǯ": "dʒ", "ñ": "ɲ", "ń": "ɲ", "ś": "ɕ", "ź": "ʑ", "ć": "tɕ",
    "ṭ": "ʈ", "ḍ": "ɖ", "ṇ": "ɳ", "ṣ": "ʂ", "ḷ": "ɭ", "ṛ": "ɽ", "ḥ": "ħ",
    ":": "ː", "’": "ʼ", "'": "ʼ", "ˁ": "ˤ",
}  # fmt: skip

#: Marks written on or after a letter.
DIACRITICS = {
    "ː": "long", "\u0304": "long", "ˑ": "half-long", "\u0306": "short",
    "ʰ": "aspirated", "ʱ": "breathy", "\u0324": "breathy", "\u0330": "creaky", "ʼ": "ejective", "ˀ": "glottalized",
    "ʷ": "labialized", "ʲ": "palatalized", "ᶣ": "labiopalatalized", "ˠ": "velarized", "\u0334": "velarized",
    "ˤ": "pharyngealized", "\u0303": "nasalized", "\u0328": "nasalized", "˞": "rhotacized", "ʴ": "rhotacized",
    "\u0325": "devoiced", "\u030a": "devoiced", "\u032c": "revoiced",
    "\u0329": "syllabic", "\u030d": "syllabic", "\u032f": "non-syllabic", "\u0311": "non-syllabic",
    "\u032a": "dental", "\u033a": "apical", "\u033b": "laminal", "\u033c": "linguolabial",
    "\u031f": "advanced", "˖": "advanced", "\u0320": "retracted", "\u0331": "retracted", "˗": "retracted",
    "\u031d": "raised", "˔": "raised", "\u031e": "lowered", "˕": "lowered",
    "\u0308": "centralized", "\u033d": "centralized", "\u0339": "more-rounded", "\u031c": "less-rounded",
    "\u0318": "advanced-tongue-root", "\u0319": "retracted-tongue-root", "\u0348": "strong", "\u0349": "weak",
    "\u031a": "unreleased", "ⁿ": "nasal-release", "ˡ": "lateral-release", "ʳ": "trilled-release",
    "ˢ": "fricative-release", "ᶻ": "fricative-release", "ˣ": "fricative-release", "ʶ": "fricative-release",
    "ᶿ": "fricative-release", "ᵊ": "vowel-release",
    "\u030b": "extra-high-tone", "\u0301": "high-tone", "\u0300": "low-tone", "\u030f": "extra-low-tone",
    "\u030c": "rising-tone", "\u0302": "falling-tone",
}  # fmt: skip

#: Marks written before a letter.
PREFIXES = {
    **dict.fromkeys("ⁿᵐᵑᶮᶯᶬᶰ", "prenasalized"),
    "ˀ": "preglottalized", "ʼ": "preglottalized", "ʰ": "preaspirated", "ʱ": "preaspirated",
    "ˈ": "stressed", "ˌ": "stressed",
}  # fmt: skip

TIES = "\u0361\u035c"
TONE_CLASSES = "ᴬᴮꟲᴰᴱᴴᴹᴸ"  # and ᶜ, which fonts have in place of ꟲ
TONE_LETTERS = "⁰¹²³⁴⁵⁶⁷⁸⁹0123456789˥˦˧˨˩₀₁₂₃₄₅₆₇₈₉"
GAP = "-"
MISSING = "Ø"  #: in EDICTOR, a place where the word gives no evidence
MORPHEME_BOUNDARY = "+"
BOUNDARIES = frozenset({MORPHEME_BOUNDARY, "_"})
#: A token of its own that some lists put after a nasal vowel.
NASAL_MARK = "∼"
