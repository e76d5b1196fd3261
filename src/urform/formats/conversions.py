"""What a Python user passes to a documented function, made into what it works with, or refused clearly."""

import inspect
import os
from collections.abc import Callable, Iterable
from functools import wraps
from numbers import Integral, Real
from pathlib import Path
from typing import TYPE_CHECKING, Any, ParamSpec, Protocol, TypeVar, get_args

import numpy as np

from urform.core.errors import InputError
from urform.core.progress import listed
from urform.core.table import Tabular, cells_as_text
from urform.formats.frames import Frame, is_pandas, table_of

if TYPE_CHECKING:
    from typing_extensions import TypeIs

P = ParamSpec("P")
T = TypeVar("T")


class DataFrame(Protocol):
    """pandas's, which need not be installed."""

    def itertuples(self) -> Any: ...


FilePath = str | os.PathLike[str]
#: Whatever a table can be read from.
Source = FilePath | DataFrame


class CallError(InputError, TypeError):
    """A call that Python itself would refuse, with a remedy."""


def explains_calls(function: Callable[P, T]) -> Callable[P, T]:
    """Answer an unknown or missing argument with those that the function takes."""

    @wraps(function)
    def explained(*arguments: P.args, **keywords: P.kwargs) -> T:
        signature = inspect.signature(function)
        try:
            signature.bind(*arguments, **keywords)
        except TypeError as error:
            shown = [name + "=" * (own.kind is own.KEYWORD_ONLY) for name, own in signature.parameters.items()]
            unknown = [name for name in keywords if name not in signature.parameters]
            cause = f"has no option {unknown[0]}." if unknown else f"was not called rightly: {error}."
            remedy = (
                "Give it urform.read(words, fresh=True)." if "fresh" in unknown else f"It takes {listed(shown, 20)}."
            )
            raise CallError(f"{function.__name__}() {cause}", remedy) from None
        return function(*arguments, **keywords)

    return explained


def is_source(value: object) -> "TypeIs[Source]":
    return isinstance(value, str | os.PathLike) or is_pandas(value, "DataFrame")


def as_path(value: FilePath, name: str = "path") -> Path:
    if not isinstance(value, str | os.PathLike):
        raise refusal(name, value, "a path")
    return Path(value).expanduser() if os.fspath(value).startswith(("~/", "~\\")) else Path(value)


def as_source(value: Source | Tabular, name: str = "path") -> FilePath:
    """A table in memory passes for a file."""
    if isinstance(value, Tabular) or is_pandas(value, "DataFrame"):
        return Frame(table_of(value))
    if not isinstance(value, str | os.PathLike):
        raise refusal(name, value, "a path or a data frame")
    return as_path(value) if os.fspath(value).startswith("~") else value


def loaded(value: Any, kind: type[T], read: Callable[[Any], T], name: str) -> T:
    """The value if it is of this kind, or else what `read` makes of the path or data frame that it is."""
    if isinstance(value, kind):
        return value
    if not is_source(value):
        raise refusal(name, value, _with_article(kind), kind)
    return read(as_source(value))


def as_texts(value: str | Iterable[str], name: str) -> tuple[str, ...]:
    """From a list, a column of a data frame, or one text alone."""
    if not isinstance(value, Iterable):
        raise refusal(name, value, "a list")
    return (value,) if isinstance(value, str) else cells_as_text(value)


def one_of(name: str, value: object, choices: Any) -> None:
    """`choices` is a `Literal`."""
    if value not in get_args(choices):
        raise InputError(f"There is no {name} {value}.", f"Choose from {listed(get_args(choices), 20)}.")


def flag(name: str, value: bool) -> bool:
    if not isinstance(value, Integral | np.bool_):
        raise refusal(name, value, "True or False")
    return bool(value)


def whole_number(name: str, value: int) -> int:
    if not isinstance(value, Integral):
        raise refusal(name, value, "a whole number")
    return int(value)


def number(name: str, value: float) -> float:
    if not isinstance(value, Real):
        raise refusal(name, value, "a number")
    return float(value)


def refusal(name: str, value: object, wanted: str, kind: type | tuple[()] = ()) -> CallError:
    given = repr(value)[:40] if isinstance(value, str | Real | None) else _with_article(type(value))
    parts = [part for part, own in getattr(value, "__dict__", {}).items() if isinstance(own, kind)]
    remedy = f"Give its .{parts[0]}." if parts else "help() on the function gives the order and kinds of its arguments."
    return CallError(f"The argument {name} must be {wanted}, not {given}.", remedy)


def _with_article(kind: type) -> str:
    return f"{'an' if kind.__name__[:1] in 'AEIOUaeiou' else 'a'} {kind.__name__}"
