"""Makes the manual's screenshot of `offlit report` from results files."""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

from chromium import chromium, open_report, set_screen

_PICTURE = Path(__file__).resolve().parent.parent / "docs/guides/report.png"
_VIEW = "show=differing&column=gcc-14/sim&test=collapse/template_local.cpp"
_SIZE = (2120, 1140)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", nargs="+", metavar="RESULTS.json")
    parser.add_argument("--output", type=Path, default=_PICTURE, help="default: %(default)s")
    parser.add_argument("--view", default=_VIEW, help="the URL's fragment; default: %(default)s")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        page = Path(folder) / "report.html"
        report = [sys.executable, "-m", "offlit", "report", *options.results, "--html", str(page)]
        if status := subprocess.run(report, check=False).returncode:
            return status
        with chromium() as browser:
            set_screen(browser, *_SIZE)
            open_report(browser, page, options.view)
            if "test=" in options.view and not browser.find_elements("css selector", ".outcome"):
                parser.error("these results lack the cell that --view opens")
            options.output.write_bytes(browser.get_screenshot_as_png())
    return 0


if __name__ == "__main__":
    sys.exit(main())
