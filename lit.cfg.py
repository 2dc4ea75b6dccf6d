# Hands lit offlit's test format. The parameters are in docs/reference/parameters.md.
import runpy
import sys
from pathlib import Path

if sys.version_info < (3, 11):
    lit_config.fatal("offlit needs Python 3.11 or later")

project = Path(__file__).parent
if (project / "runners").is_dir():
    checkouts = runpy.run_path(str(project / "runners/offlit/base/checkouts.py"))
    if obstacle := checkouts["import_from"](project.absolute()):
        lit_config.fatal(obstacle)
else:
    # Installed, this file lies inside the package.
    sys.path.append(str(project.parent.parent))

from offlit.lit_front import configure

configure(config, lit_config, project)
