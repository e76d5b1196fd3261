"""Dialectometry: distances between the sites of an atlas, and what is mapped from them."""

from urform.core.atlas import Atlas, Geography
from urform.dialects.acoustics import formant_distances, spectral_distances
from urform.dialects.clusters import Clusters, cluster_sites
from urform.dialects.exploration import Exploration, explore
from urform.dialects.hmm import SoundModel
from urform.dialects.measures import SiteDistances, learn_sounds, site_distances
from urform.dialects.profiles import Profiles, site_profiles
from urform.dialects.protolanguage import Divergence, divergence
from urform.dialects.surveys import AtlasComparison, Survey, compare, survey
from urform.formats.acoustics import read_formants, read_recordings
from urform.formats.atlases import read_atlas
from urform.formats.etyma import read_etyma
from urform.formats.sites import read_sites

__all__ = [
    "Atlas",
    "AtlasComparison",
    "Clusters",
    "Divergence",
    "Exploration",
    "Geography",
    "Profiles",
    "SiteDistances",
    "SoundModel",
    "Survey",
    "cluster_sites",
    "compare",
    "divergence",
    "explore",
    "formant_distances",
    "learn_sounds",
    "read_atlas",
    "read_etyma",
    "read_formants",
    "read_recordings",
    "read_sites",
    "site_distances",
    "site_profiles",
    "spectral_distances",
    "survey",
]
