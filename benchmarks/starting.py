"""What a first command and a first visit cost: python -m benchmarks.starting."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path
from resource import RUSAGE_CHILDREN, getrusage
from statistics import median

from playwright.sync_api import BrowserContext, sync_playwright

from benchmarks.report import verdict
from tests.browser.driver import PHONE, Server, launch

# An installed package has its bytecode.
AS_INSTALLED = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}
BARE = ["-c", "import ortools.sat.python.cp_model_helper"]
SOLVE = ["-m", "analyzer", "solve", "--table", "4-8h | 8c 8d 8s", "--hand", "6h Kc"]


def cpu_time(arguments: list[str]) -> float:
    before = sum(getrusage(RUSAGE_CHILDREN)[:2])
    subprocess.run([sys.executable, *arguments], check=True, capture_output=True, env=AS_INSTALLED)
    return sum(getrusage(RUSAGE_CHILDREN)[:2]) - before


def command() -> bool:
    times = [(cpu_time(BARE), cpu_time(SOLVE)) for _ in range(9)]
    bare, solve = map(median, zip(*times, strict=True))
    print(f"a one-off solve: {solve:.2f} s of CPU time; importing CP-SAT alone: {bare:.2f} s")
    return verdict(f"{solve / bare:.1f}x", solve <= 4 * bare, "at most 4x")


def visit(context: BrowserContext, url: str) -> list[tuple[str, int, int]]:
    """Up to a dealt table: each file's address, the bytes sent, and its size unpacked."""
    page = context.new_page()
    page.goto(url)
    page.get_by_role("button", name="Start game").tap()
    page.locator("[data-card]").first.wait_for()
    sizes = "e => [e.name, e.transferSize, e.decodedBodySize]"
    entries = page.evaluate(f"performance.getEntriesByType('resource').map({sizes})")
    page.close()
    return entries


def visits() -> bool:
    with (
        tempfile.TemporaryDirectory() as home,
        Server(Path(home)) as server,
        sync_playwright() as playwright,
    ):
        context = launch(playwright).new_context(**PHONE)
        first, second = visit(context, server.url), visit(context, server.url)
    sent, unpacked = sum(each[1] for each in first), sum(each[2] for each in first)
    again = [name for name, size, _ in second if size and "/modules/" in name]
    print(
        f"a first visit: {sent / 1e6:.2f} MB in {len(first)} requests; "
        f"{unpacked / 1e6:.2f} MB unpacked"
    )
    is_half = verdict(f"{sent / unpacked:.0%} of that is sent", 2 * sent <= unpacked, "half")
    return verdict(f"{len(again)} of our files are sent again", not again, "none") and is_half


if __name__ == "__main__":
    parts = {"command": command, "visits": visits}
    sys.exit(sum(not parts[name]() for name in sys.argv[1:] or parts))
