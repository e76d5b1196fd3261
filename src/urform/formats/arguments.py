"""What a Python user passes to a documented function, made into what its annotations ask for, or refused clearly."""

import inspect
import os
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, wraps
from importlib import import_module
from numbers import Integral, Real
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, Literal, TypeVar, Union, cast, get_args, get_origin

import numpy as np

from urform.core.errors import InputError
from urform.core.progress import listed
from urform.core.table import Tabular, cells_as_text
from urform.formats.frames import Frame, is_pandas, table_of

Function = TypeVar("Function", bound=Callable[..., Any])
Reader = Callable[[Any], Any]

# By the name of the type that they give, so that each is imported only when it is used.
_READERS = {
    "Wordlist": ("wordlists", "read"),
    "Tree": ("newick", "read_tree"),
    "Atlas": ("atlases", "read_atlas"),
    "Geography": ("sites", "read_sites"),
    "Distances": ("matrices", "read_distances"),
}
_PLAIN: dict[Any, tuple[Any, str]] = {
    NoneType: (NoneType, ""),
    str: (str, "text"),
    bool: ((Integral, np.bool_), "True or False"),
    int: (Integral, "a whole number"),
    float: (Real, "a number"),
    Path: (Path, "a path"),
    os.PathLike: (os.PathLike, "a path"),
    Mapping: (Mapping, "a dictionary"),
    Callable: (Callable, "a function"),
    Tabular: (Tabular, "a result with a table, or a data frame"),
}
_COLLECTIONS = (Iterable, Collection, Sequence, tuple)
_signature = cache(inspect.signature)


def publish(names: dict[str, Any], **readers: Reader) -> None:
    """Make the functions in a package's `__all__` `checked`, given its `globals()`."""
    for name in names["__all__"]:
        if inspect.isfunction(names[name]):
            names[name] = checked(names[name], **readers)
            names[name].__module__ = names["__name__"]


def checked(function: Function, **readers: Reader) -> Function:
    """The function, taking a path or a data frame for whatever can be read from one, and one name for a list of them.

    `readers` gives a reader for a parameter by its name, where its type does not tell.
    """

    @wraps(function)
    def with_checks(*arguments: Any, **keywords: Any) -> Any:
        signature = _signature(with_checks)
        given = _bound(function.__name__, signature, arguments, keywords)
        for name, value in given.arguments.items():
            parameter = signature.parameters[name]
            wanted = _Parameter(function.__name__, name, readers.get(name))
            if parameter.kind is parameter.VAR_POSITIONAL:
                given.arguments[name] = tuple(wanted.take(item, parameter.annotation) for item in value)
            elif parameter.kind is not parameter.VAR_KEYWORD:
                given.arguments[name] = wanted.take(value, parameter.annotation)
        return function(*given.args, **given.kwargs)

    return cast(Function, with_checks)


def with_options(options: type) -> Callable[[Function], Function]:
    """`checked` for a function whose `**options` are this class's fields, which `help` then shows."""

    def decorate(function: Function) -> Function:
        own, wrapped = inspect.signature(function), checked(function)
        parameters = [*list(own.parameters.values())[:-1], *inspect.signature(options).parameters.values()]
        vars(wrapped)["__signature__"] = own.replace(parameters=parameters)
        return wrapped

    return decorate


def _bound(
    function: str, signature: inspect.Signature, arguments: tuple[Any, ...], keywords: dict[str, Any]
) -> inspect.BoundArguments:
    try:
        return signature.bind(*arguments, **keywords)
    except TypeError as error:
        unknown = [name for name in keywords if name not in signature.parameters]
        cause = f"has no option {unknown[0]}." if unknown else f"was not called rightly: {error}."
        shown = [name + "=" * (own.kind is own.KEYWORD_ONLY) for name, own in signature.parameters.items()]
        remedy = f"It takes {', '.join(shown)}."
        if unknown[:1] == ["fresh"]:
            remedy = "Give it urform.read(words, fresh=True)."
        raise CallError(f"{function}() {cause}", remedy) from None


class CallError(InputError, TypeError):
    """A call that Python itself would refuse, with a remedy."""


@dataclass(frozen=True)
class _Parameter:
    function: str
    name: str
    reader: Reader | None

    def take(self, value: Any, annotation: Any) -> Any:
        kinds = get_args(annotation) if get_origin(annotation) in (Union, UnionType) else (annotation,)
        is_frame = is_pandas(value, "DataFrame")
        if is_frame or isinstance(value, str | os.PathLike):
            if self.reader:
                return self.reader(_source(value))
            if any((get_origin(kind) or kind) in (Path, os.PathLike) for kind in kinds):
                return self._path(value, kinds)
        is_by_name = is_pandas(value, "Series") and value.index.inferred_type == "string"
        if is_by_name and any(get_origin(kind) is Mapping for kind in kinds):
            return value.to_dict()
        if any(_fits(value, kind) for kind in kinds):
            return value
        for kind in kinds:
            if get_origin(kind) in _COLLECTIONS and (items := self._items(value, get_args(kind)[0])) is not None:
                return items
            if kind is Tabular and is_frame:
                return table_of(value)
            if (found := _READERS.get(_name(kind))) and (is_frame or isinstance(value, str | os.PathLike)):
                return getattr(import_module(f"urform.formats.{found[0]}"), found[1])(_source(value))
            if get_origin(kind) is os.PathLike:
                return self._path(value, kinds)
        raise self._refusal(value, kinds)

    def _path(self, value: Any, kinds: tuple[Any, ...]) -> Any:
        if isinstance(value, str | os.PathLike):
            return _source(value) if str in kinds else Path(_source(value))
        reads_tables = str in kinds and not self.function.startswith("write")
        if reads_tables and (isinstance(value, Tabular) or is_pandas(value, "DataFrame")):
            return _source(value)
        raise self._refusal(value, (Path,))

    def _items(self, value: Any, kind: Any) -> tuple[Any, ...] | None:
        if isinstance(value, str | os.PathLike) or is_pandas(value, "DataFrame"):
            value = [value]
        elif kind is str and (isinstance(value, np.ndarray) or is_pandas(value, "Series", "Index")):
            return cells_as_text(value)
        return tuple(self.take(item, kind) for item in value) if isinstance(value, Iterable) else None

    def _refusal(self, value: Any, kinds: tuple[Any, ...]) -> InputError:
        choices = [choice for kind in kinds if get_origin(kind) is Literal for choice in get_args(kind)]
        if choices and isinstance(value, str):
            noun = "choice" if self.name == "name" else self.name
            return InputError(f"There is no {noun} {value}.", f"Choose from {listed(choices, 20)}.")
        wanted = " or ".join(filter(None, map(_described, kinds)))
        given = repr(value)[:40] if isinstance(value, str | Real | None) else _with_article(type(value))
        cause = f"In {self.function}(), {self.name} must be {wanted}, not {given}."
        classes = tuple(kind for kind in kinds if _is_own_class(kind))
        if parts := [name for name, part in getattr(value, "__dict__", {}).items() if isinstance(part, classes)]:
            return CallError(cause, f"Give its .{parts[0]}.")
        return CallError(cause, f"help({self.function}) gives the order and kinds of the arguments.")


def _source(value: Any) -> Any:
    if not isinstance(value, str | os.PathLike):
        return Frame(table_of(value))
    return Path(value).expanduser() if os.fspath(value).startswith(("~/", "~\\")) else value


def _fits(value: Any, kind: Any) -> bool:
    """Whether the value can be passed on as it is. What an annotation leaves open is left to the function."""
    origin = get_origin(kind) or kind
    if origin is Literal:
        return isinstance(value, str | int) and value in get_args(kind)
    if origin in _PLAIN:
        return isinstance(value, _PLAIN[origin][0])
    if origin in _COLLECTIONS:
        item = get_args(kind)[0] if get_args(kind) else None
        needs_reading = get_origin(item) is Literal or os.PathLike[str] in get_args(item)
        is_column = item is str and (isinstance(value, np.ndarray) or is_pandas(value, "Series", "Index"))
        is_single = isinstance(value, str) or is_pandas(value, "DataFrame")
        return isinstance(value, Iterable) and not (needs_reading or is_column or is_single)
    return isinstance(value, kind) if _is_own_class(kind) else True


def _is_own_class(kind: Any) -> bool:
    return inspect.isclass(kind) and kind.__module__.startswith("urform.") and not getattr(kind, "_is_protocol", False)


def _name(kind: Any) -> str:
    return getattr(kind, "__name__", "")


def _described(kind: Any) -> str:
    origin = get_origin(kind) or kind
    if origin is Literal:
        return f"one of {listed(get_args(kind), 20)}"
    if origin in _PLAIN:
        return _PLAIN[origin][1]
    return "a list" if origin in _COLLECTIONS else _with_article(kind)


def _with_article(kind: Any) -> str:
    return f"{'an' if _name(kind)[:1] in 'AEIOUaeiou' else 'a'} {_name(kind)}"
