"""Getting ready while the user is still choosing a file."""

from urform.analysis.results import analyse
from urform.core.precompiling import sample_words
from urform.core.progress import Reporter, reporting


class _Silent(Reporter):
    def note(self, message: str) -> None:
        pass


def warm_up() -> None:
    """Load every kernel of the main job, compiling on all cores those that need it. Call it in a thread of its own."""
    with reporting(_Silent()):
        analyse(sample_words())
