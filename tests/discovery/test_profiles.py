"""The runner refuses a profile that is not TOML, before the simulator reads its keys."""

import pytest

from offlit.base.errors import UsageError
from offlit.discovery.simulator import simulated_device


@pytest.mark.pure
@pytest.mark.parametrize(
    ("line", "cause"),
    [
        *((b"# " + odd, "is not UTF-8") for odd in (b"\xff", b"\xc0\x80", b"\xe2\x82", b"\x80")),
        *((b"a = " + number, "is not valid TOML") for number in (b"064", b"6__4", b"64_")),
        *((line, "is not valid TOML") for line in (b"\x01", b"# \r#", rb'a = "\uD800"')),
        ("a = \u201cb\u201d".encode(), "is not valid TOML.* has a left double quotation mark"),
    ],
)
def test_the_file_the_line_and_the_cause_are_named(tmp_path, line, cause):
    profile = tmp_path / "mine.toml"
    profile.write_bytes(b'cuda_version = "12.6"\n' + line + b"\n[[gpu]]\n")
    with pytest.raises(UsageError, match=rf"mine\.toml:2: {cause}"):
        simulated_device("sim:mine", str(profile), tmp_path)
