"""X-SAMPA (Wells 1995), the IPA in ASCII."""

import re

_PAIRS = r"""
    b_< ɓ  d_< ɗ  g_< ɠ  G\_< ʛ  J\_< ʄ  d` ɖ  l` ɭ  n` ɳ  r` ɽ  r\` ɻ  s` ʂ  t` ʈ  z` ʐ
    h\ ɦ  j\ ʝ  l\ ɺ  p\ ɸ  r\ ɹ  s\ ɕ  v\ ʋ  x\ ɧ  z\ ʑ
    A ɑ  B β  C ç  D ð  E ɛ  F ɱ  G ɣ  H ɥ  I ɪ  J ɲ  K ɬ  L ʎ  M ɯ  N ŋ  O ɔ  P ʋ  Q ɒ  R ʁ  S ʃ  T θ  U ʊ  V ʌ
    W ʍ  X χ  Y ʏ  Z ʒ  B\ ʙ  G\ ɢ  H\ ʜ  I\ ᵻ  J\ ɟ  K\ ɮ  L\ ʟ  M\ ɰ  N\ ɴ  O\ ʘ  R\ ʀ  U\ ᵿ  X\ ħ
    @ ə  @\ ɘ  { æ  } ʉ  1 ɨ  2 ø  3 ɜ  3\ ɞ  4 ɾ  5 ɫ  6 ɐ  7 ɤ  8 ɵ  9 œ  & ɶ  ? ʔ  ?\ ʕ  <\ ʢ  >\ ʡ
    !\ ǃ  |\ ǀ  |\|\ ǁ  =\ ǂ  " ˈ  % ˌ  ' ʲ  : ː  :\ ˑ  -\ ‿  ` ˞  ^ ꜛ  ! ꜜ
    _h ʰ  _j ʲ  _w ʷ  _G ˠ  _?\ ˤ  _> ʼ  _n ⁿ  _l ˡ  _1 ¹  _2 ²  _3 ³  _4 ⁴  _5 ⁵  _6 ⁶
"""
_COMBINING = {
    "~": 0x303, "_~": 0x303, "=": 0x329, "_=": 0x329, '_"': 0x308, "_+": 0x31F, "_-": 0x320, "_0": 0x325,
    "_^": 0x32F, "_}": 0x31A, "_A": 0x318, "_a": 0x33A, "_c": 0x31C, "_d": 0x32A, "_e": 0x334, "_k": 0x330,
    "_m": 0x33B, "_N": 0x33C, "_O": 0x339, "_o": 0x31E, "_q": 0x319, "_r": 0x31D, "_t": 0x324, "_v": 0x32C,
    "_X": 0x306, "_x": 0x33D, "_T": 0x30B, "_H": 0x301, "_M": 0x304, "_L": 0x300, "_B": 0x30F,
    "_R": 0x30C, "_/": 0x30C, "_F": 0x302, "_\\": 0x302, "_": 0x361,
}  # fmt: skip
_IPA = dict(pair.split() for pair in re.findall(r"\S+ \S+", _PAIRS)) | {k: chr(v) for k, v in _COMBINING.items()}
_SYMBOL = re.compile("|".join(map(re.escape, sorted(_IPA, key=len, reverse=True))))


def from_xsampa(text: str) -> str:
    """The text in IPA. What is not X-SAMPA stays as it is."""
    return _SYMBOL.sub(lambda match: _IPA[match[0]], text)
