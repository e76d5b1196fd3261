"""Retake the manual's pictures of the report and the workbench. Needs Chromium, and the extra `test`."""

import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import sync_playwright

IMAGES = Path(__file__).parents[1] / "docs" / "images"
URFORM = sys.executable, "-m", "urform"


def report(page, folder: Path) -> None:
    page.goto((folder / "out" / "report.html").as_uri())
    page.get_by_role("link", name="Cognate sets", exact=True).click()
    page.locator(".sidebar").get_by_role("link", name="ear", exact=True).click()
    page.get_by_role("heading", name="ear", exact=True).wait_for()
    page.screenshot(path=IMAGES / "report.png", clip={"x": 0, "y": 0, "width": 1280, "height": 650})


def system(page, folder: Path) -> None:
    page.goto((folder / "out" / "report.html").as_uri())
    page.get_by_role("link", name="Sound system", exact=True).click()
    page.get_by_role("button", name="*s", exact=True).click()
    page.locator(".system .part").first.wait_for()
    page.screenshot(path=IMAGES / "system.png")


def workbench(page, folder: Path) -> None:
    command = [*URFORM, "open", "polynesian.tsv", "--tree", "polynesian.nwk", "--no-browser"]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as server:
        try:
            page.goto(server.stdout.readline())
            page.get_by_text("Up to date").wait_for()
            page.get_by_role("navigation").get_by_role("link", name="Cognates").click()
            page.locator(".sidebar").get_by_role("link", name="eat", exact=True).click()
            page.get_by_label("Tahitian ʔamu").check()
            page.screenshot(path=IMAGES / "workbench.png")
        finally:
            server.terminate()


if __name__ == "__main__":
    with TemporaryDirectory() as scratch, sync_playwright() as playwright:
        subprocess.run([*URFORM, "example", "-o", scratch], check=True)
        subprocess.run(
            [*URFORM, "run", "polynesian.tsv", "--tree", "polynesian.nwk", "-o", "out"], cwd=scratch, check=True
        )
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for take in (report, system, workbench):
            take(browser.new_page(viewport={"width": 1280, "height": 780}, device_scale_factor=1.25), Path(scratch))
            path = IMAGES / f"{take.__name__}.png"
            Image.open(path).quantize().save(path, optimize=True)
