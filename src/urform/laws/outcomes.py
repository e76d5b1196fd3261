"""What a law turns into what, whatever its context and its wording."""

from collections.abc import Collection
from itertools import product

from urform.laws.features import with_features
from urform.laws.model import Law, identity
from urform.sounds.prosody import unstressed

Outcome = tuple[tuple[str, ...], tuple[str, ...]]


def outcomes(law: Law, tokens: Collection[str]) -> set[Outcome]:
    """Each run of these sounds that the law changes, with its result. A copy from the context is its class's label."""
    found, sounds = set(), {identity(unstressed(token)) for token in tokens if token}
    for change in law.changes:
        # Only the first two sounds of a target vary, or a long run of classes would have too many readings.
        readings = [
            sorted(filter(own.accepts, sounds))[: None if at < 2 else 1] for at, own in enumerate(change.target)
        ]
        for old in product(*readings):
            new = (made.sound or made.label or with_features(old[made.copy], made.features) for made in change.products)
            found.add((old, tuple(identity(unstressed(token)) for token in new)))
    return {(old, new) for old, new in found if old != new}
