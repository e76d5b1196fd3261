"""Measurements of sounds: a table of vowel formants, or a folder of recordings."""

import io
import os
import re
import struct
import unicodedata
import warnings
from pathlib import Path
from typing import NamedTuple

import numpy as np

from urform.core.errors import InputError, Place
from urform.formats.conversions import Source, as_source
from urform.formats.tables import number_in, read_records
from urform.formats.text import read_bytes

MOST_SECONDS = 10
_TRIGRAPHS = r"\as \ep \ef \o/ \ic \ct \yc \sw \ae \oe \hs \vt \ab \Oe \i- \u- \mt \rh \at \er \e- \o- \kb \:f"
_PRAAT_VOWELS = dict(zip(_TRIGRAPHS.split(), "ɑɛɛøɪɔʏəæœʊʌɒɶɨʉɯɤɐɜɘɵɞː", strict=True))


class Formants(NamedTuple):
    """A row per measurement."""

    sounds: list[str]
    speakers: list[str]  #: empty where not named
    hertz: np.ndarray  #: (n, 2): F1 and F2


class Recording(NamedTuple):
    sound: str
    rate: int
    samples: np.ndarray  #: one channel, from -1 to 1


def read_formants(path: Source) -> Formants:
    """The columns SOUND (or IPA, or VOWEL), F1, F2 and, if there is one, SPEAKER. Praat's `\\as` is read as ɑ."""
    path = as_source(path)
    records = read_records(path, ["SOUND", "F1", "F2"], {"IPA": "SOUND", "VOWEL": "SOUND", "SPEAKER": "SPEAKER"})
    sounds, speakers, hertz = [], [], []
    for index, row in enumerate(records):
        if row["SOUND"] and {row["F1"], row["F2"]}.isdisjoint(["", "?", "NA", "--undefined--"]):
            hertz.append([number_in(row[column], records.place(index, column)) for column in ("F1", "F2")])
            if not all(50 < value < 10_000 for value in hertz[-1]):
                raise InputError("These are not formants in hertz.", "Write them like 320.", records.place(index))
            sounds.append(re.sub(r"\\..", lambda match: _PRAAT_VOWELS.get(match[0], match[0]), row["SOUND"]))
            speakers.append(row.get("SPEAKER", ""))
    if len(set(sounds)) < 2:
        raise InputError("The table has formants for fewer than two vowels.", "Add more.", Place(path))
    return Formants(sounds, speakers, np.array(hertz))


def read_recordings(folder: str | os.PathLike[str]) -> list[Recording]:
    """WAV files named for their sounds, such as `ɛ.wav`, or `ɛ_anna.wav` and `ɛ_ben.wav` for several speakers."""
    files = sorted(file for file in Path(folder).glob("[!.]*") if file.suffix.lower() == ".wav")
    if not files:
        remedy = "Give a folder with a file for each sound, named like ɛ.wav."
        raise InputError("There are no WAV files here.", remedy, Place(folder))
    return [_recording(file) for file in files]


def _recording(file: Path) -> Recording:
    from scipy.io import wavfile

    try:
        with warnings.catch_warnings(action="ignore", category=wavfile.WavFileWarning):  # of chunks such as tags
            rate, samples = wavfile.read(io.BytesIO(read_bytes(file)))
    except (ValueError, TypeError, struct.error, UnboundLocalError, ZeroDivisionError):
        raise InputError("This is not a WAV file that can be read.", "Save it as 16-bit WAV.", Place(file)) from None
    if rate < 8000 or not 0 < len(samples) <= MOST_SECONDS * rate or not np.isfinite(samples).all():
        remedy = f"Give one sound of at most {MOST_SECONDS} seconds, sampled at 8,000 Hz or more."
        raise InputError("The recording is empty, too long or too coarse.", remedy, Place(file))
    full_scale = 1 if samples.dtype.kind == "f" else 2 ** (8 * samples.itemsize - 1)
    mono = samples.reshape(len(samples), -1).mean(axis=1) / full_scale
    return Recording(re.split("[_ ]", unicodedata.normalize("NFC", file.stem))[0], rate, mono - mono.mean())
