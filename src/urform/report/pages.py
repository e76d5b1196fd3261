"""Pages that are one file and work offline."""

from base64 import b64encode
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
    environment.globals |= {"inline": _inline, "shared_scripts": _shared_scripts, "version": __version__}
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    return environment


def _inline(name: str) -> Markup:
    """One of our own styles or scripts."""
    return Markup((files("urform.report") / "static" / name).read_text(encoding="utf-8"))


def _shared_scripts(*names: str) -> dict[str, str]:
    """The modules that the workbench loads as files, here as addresses that hold them: those named, or all."""
    folder = files("urform.report") / "static" / "scripts"
    modules = [folder / name for name in names or sorted(module.name for module in folder.iterdir())]
    return {f"shared/{m.name}": f"data:text/javascript;base64,{b64encode(m.read_bytes()).decode()}" for m in modules}
