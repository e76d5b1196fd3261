"""Pages that are one file and work offline."""

from functools import cache
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from urform import __version__


def render(template: str, **values: object) -> str:
    """Fill a template that extends `base.html`. Every value is escaped."""
    return _environment().get_template(template).render(values)


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("urform.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals |= {"inline": _inline, "version": __version__}
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    return environment


def _inline(name: str) -> Markup:
    """One of our own styles or scripts."""
    return Markup((files("urform.report") / "static" / name).read_text(encoding="utf-8"))
