"""Proto-forms with their confidence, and the words that a language should have."""

from urform.reconstruct.decisions import SoundDecisions
from urform.reconstruct.methods import METHODS, reconstruct
from urform.reconstruct.prediction import PredictedWord, Prediction, missing_words, predict
from urform.reconstruct.results import Criterion, Option, ProtoForm, ProtoSound, Reconstruction
from urform.reconstruct.settings import CmaSettings

__all__ = [
    "METHODS",
    "CmaSettings",
    "Criterion",
    "Option",
    "PredictedWord",
    "Prediction",
    "ProtoForm",
    "ProtoSound",
    "Reconstruction",
    "SoundDecisions",
    "missing_words",
    "predict",
    "reconstruct",
]
