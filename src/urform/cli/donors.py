"""The option `--donors`, for the commands that analyse a family."""

from dataclasses import dataclass, fields
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from cyclopts import Parameter

from urform.cli.reading import Reading

if TYPE_CHECKING:
    from urform.core.wordlist import Wordlist

_HELP = "Languages that may have lent words and are not of the family, parted by commas: of the list, or files."


@Parameter(name="*", group="Reading the word list")
@dataclass(frozen=True, kw_only=True)
class FamilyReading(Reading):
    donors: Annotated[str | None, Parameter(help=_HELP)] = None

    def read(self, path: Path) -> "Wordlist":
        from urform.cognates.loans.donors import with_donors

        plain = Reading(**{field.name: getattr(self, field.name) for field in fields(Reading)})
        return with_donors(plain.read(path), self.donors)


AS_IT_IS = FamilyReading()
