"""What the report calls verdicts."""

from enum import StrEnum

from offlit.verdicts.kinds import Verdict


class Tone(StrEnum):
    """Verdicts that share a colour."""

    SILENT = "silent"
    RUN = "run"
    BUILD = "build"
    ERROR = "error"
    UNJUDGED = "unjudged"
    PASS = "pass"


# Worst first: a fault that nobody would notice does the most harm.
VERDICTS = {
    Verdict.WRONG_RESULT: (Tone.SILENT, "it ended normally, with other output"),
    Verdict.HOST_FALLBACK: (Tone.SILENT, "right output, but a kernel did not run on the device"),
    Verdict.FLAKY: (Tone.RUN, "runs of one binary disagree"),
    Verdict.CRASH: (Tone.RUN, "a signal, a device fault or a status other than 0"),
    Verdict.HANG: (Tone.RUN, "stopped at a limit, or deadlocked"),
    Verdict.COMPILER_CRASH: (Tone.BUILD, "the compiler crashed or hung"),
    Verdict.LINK_ERROR: (Tone.BUILD, "it compiled, and did not link"),
    Verdict.REJECTED: (Tone.BUILD, "the compiler refused it"),
    Verdict.IGNORED: (Tone.BUILD, "the compiler skipped a directive or a clause"),
    Verdict.ERROR: (Tone.ERROR, "offlit could not judge"),
    Verdict.UNPROVEN: (Tone.UNJUDGED, "right output, but no record of a launch"),
    Verdict.BUILT: (Tone.UNJUDGED, "built for the device, and not run"),
    Verdict.SKIPPED: (Tone.UNJUDGED, "the machine lacks something"),
    Verdict.PASS: (Tone.PASS, "the kernels ran on the device, and the output is right"),
}
