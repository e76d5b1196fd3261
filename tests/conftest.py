import os
import shutil
from dataclasses import dataclass

import pytest
from hypothesis import settings

from urform.cli import main

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")
PATIENCE = 90_000  # in ms: the first analysis behind a page may have to compile


def pytest_make_parametrize_id(val, argname):
    """A test's id goes into an environment variable, which on Windows holds 32,767 characters."""
    return argname if isinstance(val, str | bytes) and len(val) > 200 else None


@dataclass
class Outcome:
    code: int
    out: str
    err: str


@pytest.fixture
def urform(tmp_path, monkeypatch, capsys):
    """Run a command in an empty folder. It must succeed unless `fails` is set, and then must not."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, fails=False):
        outcome = Outcome(main([str(argument) for argument in arguments]), *capsys.readouterr())
        assert bool(outcome.code) == fails, outcome.err
        return outcome

    return run


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        found = map(shutil.which, ["chromium", "chromium-browser", playwright.chromium.executable_path])
        if not (chromium := next(filter(None, found), None)):
            (pytest.fail if os.environ.get("CI") else pytest.skip)("run `playwright install chromium` for these tests")
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def page(browser):
    """A laptop-sized page on which any script error fails the test."""
    errors = []
    with browser.new_context(viewport={"width": 1366, "height": 768}) as context:
        context.set_default_timeout(PATIENCE)
        page = context.new_page()
        page.on("pageerror", lambda error: errors.append(error))
        yield page
    assert not errors
