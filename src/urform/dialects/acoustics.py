"""Distances between sounds from how they sound, for graded costs."""

import os
from collections.abc import Sequence

import numpy as np

from urform.core.distances import Distances
from urform.core.scaling import point_distances
from urform.formats.acoustics import Formants, Recording, read_formants, read_recordings
from urform.formats.conversions import FilePath, Source, loaded
from urform.sounds import GAP

_WINDOW, _STEP, _FRAMES = 0.015, 0.005, 10
_HIGHEST_HERTZ, _DECIBELS = 11_025, 60


def formant_distances(formants: Formants | Source) -> Distances:
    """Between the vowels' mean F1 and F2: z-scores per speaker if all said the same vowels, else in Bark."""
    formants = loaded(formants, Formants, read_formants, "formants")
    sounds, speakers = np.array(formants.sounds), np.array(formants.speakers)
    names = tuple(dict.fromkeys(formants.sounds))
    voices = [speakers == speaker for speaker in set(formants.speakers)]
    values = bark(formants.hertz)
    if len(voices) > 1 and all(set(sounds[v]) == set(names) and formants.hertz[v].std(0).all() for v in voices):
        for voice in voices:
            own = formants.hertz[voice]
            values[voice] = (own - own.mean(0)) / own.std(0)
    return Distances(names, point_distances(np.array([values[sounds == name].mean(0) for name in names])), "SOUND")


def spectral_distances(recordings: Sequence[Recording] | FilePath) -> Distances:
    """Between Bark spectrograms, frame by frame (Heeringa 2004). The gap is silence: 0 dB in every band."""
    recordings = read_recordings(recordings) if isinstance(recordings, str | os.PathLike) else recordings
    highest = min(_HIGHEST_HERTZ, *(recording.rate / 2 for recording in recordings))
    power = np.array([_bark_spectrogram(recording, highest) for recording in recordings]).clip(1e-30)
    decibels = (10 * np.log10(power / power.max()) + _DECIBELS).clip(0)
    sounds = np.array([recording.sound for recording in recordings])
    names = tuple(dict.fromkeys(sounds.tolist()))
    spectra = np.array([decibels[sounds == name].mean(0) for name in names] + [np.zeros_like(decibels[0])])
    return Distances((*names, GAP), np.mean([point_distances(spectra[:, f]) for f in range(_FRAMES)], axis=0), "SOUND")


def bark(hertz: np.ndarray) -> np.ndarray:
    """Schroeder's formula, as Praat has it."""
    return 7 * np.arcsinh(hertz / 650)


def _bark_spectrogram(recording: Recording, highest: float) -> np.ndarray:
    """Power (frames, bands), in Sekey and Hanson's filters one Bark apart, stretched to a common duration."""
    width, step = round(_WINDOW * recording.rate), round(_STEP * recording.rate)
    samples = np.pad(recording.samples, (0, max(0, width - len(recording.samples))))
    frames = np.lib.stride_tricks.sliding_window_view(samples, width)[::step] * np.hanning(width)
    power = np.abs(np.fft.rfft(frames) / width) ** 2
    offsets = (
        bark(np.fft.rfftfreq(width, 1 / recording.rate))[:, None] - np.arange(1, float(bark(np.array(highest)))) - 0.215
    )
    bands = power @ 10 ** ((7 - 7.5 * offsets - 17.5 * np.sqrt(0.196 + offsets**2)) / 10)
    return np.repeat(bands, _FRAMES, axis=0).reshape(_FRAMES, len(bands), -1).mean(axis=1)
