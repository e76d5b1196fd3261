"""IPA segmentation, features, sound classes and orthography profiles."""

from urform.sounds.chart import BOUNDARIES, GAP, MORPHEME_BOUNDARY
from urform.sounds.classes import sound_class
from urform.sounds.segmentation import segment
from urform.sounds.similarity import feature_distances
from urform.sounds.sound import Sound, sound

__all__ = ["BOUNDARIES", "GAP", "MORPHEME_BOUNDARY", "Sound", "feature_distances", "segment", "sound", "sound_class"]
