# The sweep of directive nests. Its tests are generated when lit starts; see docs/guides/fuzzing.md.
import runpy
import sys
from pathlib import Path

if sys.version_info < (3, 11):
    lit_config.fatal("offlit needs Python 3.11 or later")

project = Path(__file__).absolute().parent.parent
if (project / "runners").is_dir():
    checkouts = runpy.run_path(str(project / "runners/offlit/base/checkouts.py"))
    if obstacle := checkouts["import_from"](project):
        lit_config.fatal(obstacle)
else:
    sys.path.append(str(project.parent.parent))

from offlit.fuzz.sweep import configure

configure(config, lit_config, project)
