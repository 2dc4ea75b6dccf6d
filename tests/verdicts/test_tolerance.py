import pytest

from offlit.verdicts.tolerance import Tolerance

pytestmark = pytest.mark.pure


@pytest.mark.parametrize(
    ("tolerance", "expected", "actual", "agree"),
    [
        (Tolerance(), "x = 1.0", "x = 1.00", False),
        (Tolerance(relative=1e-6), "x = 1.0000001 m", "x = 1.0000002 m", True),
        (Tolerance(relative=1e-9), "x = 1.0000001 m", "x = 1.0000002 m", False),
        (Tolerance(relative=1e-6), "x = 1.0000001 m", "y = 1.0000001 m", False),
        (Tolerance(relative=1e-3), "count 1000001", "count 1000002", False),
        (Tolerance(relative=1e-6), "1.0 2.0", "1.0", False),
        (Tolerance(relative=1e-6), "  0.1D+01", " 1.0000000001", True),
        (Tolerance(relative=0.5), "version 1.2.3", "version 1.2.4", False),
        (Tolerance(relative=1.0), "1.5", "nan", False),
        (Tolerance(relative=1.0), "1e999", "1.0", False),
        (Tolerance(absolute=1e-12), "residual  0", "residual -3e-15", True),
        (Tolerance(ulps=1), "1.0", "1.0000000000000002", True),
        (Tolerance(ulps=1), "1.0", "1.0000000000000004", False),
        (Tolerance(ulps=1, ulps_of_float=True), "1.0", "1.00000012", True),
        (Tolerance(ulps=2), "5e-324", "-5e-324", True),
    ],
)
def test_lines_agree_only_within_the_tolerance(tolerance, expected, actual, agree):
    assert tolerance.lines_agree(expected, actual) is agree
