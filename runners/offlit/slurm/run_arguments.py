"""Finds mistakes in the arguments of `offlit run` before they have waited in a queue."""

from collections.abc import Sequence

from offlit.base.errors import UsageError
from offlit.engine.parameters import parse_parameters
from offlit.run.lit_arguments import lit_command_line, parse_as_lit


def check_run_arguments(words: Sequence[str]) -> None:
    """Toolchains and devices are not looked for: the set-up lines may be what brings them."""
    lit_options = parse_as_lit(lit_command_line(words))
    if isinstance(lit_options, str):
        raise UsageError(f"neither offlit nor lit takes this: {lit_options}")
    given = dict(each.partition("=")[::2] for each in lit_options.user_params)
    parameters = parse_parameters(given)
    if parameters.results or parameters.run_id:
        raise UsageError("each shard gets its results file and run_id; merge has --results")
    if lit_options.shard:
        raise UsageError("--shards takes the place of lit's --num-shards and --run-shard")
    if list(lit_options.reports):
        raise UsageError("every shard would write the same report; merge has --junit")
    if lit_options.order == "random" or lit_options.max_tests:
        raise UsageError("with a random order or --max-tests, the shards would not cover the run")
