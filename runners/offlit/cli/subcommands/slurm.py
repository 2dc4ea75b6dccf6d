"""`offlit slurm`."""

import argparse
from pathlib import Path

from offlit.base.errors import UsageError
from offlit.cli.subcommands import AddCommand, take_plain_words

_SUMMARY = "run the suite as a Slurm job array, and merge its shards"


def register(add: AddCommand) -> None:
    take_plain_words(add("slurm", _SUMMARY, _run))


def _run(outer: argparse.Namespace) -> int:
    from offlit.results.merge import check_merge_outputs
    from offlit.slurm import suite_run
    from offlit.slurm.array import JobArray
    from offlit.slurm.site_options import read_site

    parser = _parser()
    options, others = parser.parse_known_args(outer.words)
    if others and options.action != "submit":
        parser.error(f"unrecognized arguments: {' '.join(others)}")
    if others and _comes_first(others[0], outer.words, options.folder):
        parser.error(f"name DIR before {others[0]}, whose value could be taken for it")
    merges = options.action == "merge" or options.wait
    if (options.results or options.junit) and not merges:
        raise UsageError("--results and --junit need --wait; or give them to merge, later")
    if merges:
        outputs = (options.results or options.folder / suite_run.RESULTS, options.junit)
        check_merge_outputs(*(_unless_in_new_folder(path, options.folder) for path in outputs))
    if options.action == "submit":
        words = [word for word in others if word != "--"]
        array = suite_run.submit(options.folder, options.shards, read_site(options), words)
    else:
        array = JobArray(options.folder, suite_run.PURPOSE)
    if options.action == "status":
        return suite_run.status(array)
    if options.action == "cancel":
        array.cancel()
    elif options.action == "resubmit":
        suite_run.resubmit(array, options.also, read_site(options))
    if options.wait:
        array.wait()
    return suite_run.collect(array, options.results, options.junit) if merges else 0


def _unless_in_new_folder(path: Path | None, folder: Path) -> Path | None:
    """Checking it would make the folder, which is for the submission to do."""
    is_inside = path and path.absolute().is_relative_to(folder.absolute())
    return None if is_inside and path and not path.exists() else path


def _comes_first(word: str, words: list[str], folder: Path) -> bool:
    return folder not in map(Path, words[: words.index(word)])


def _parser() -> argparse.ArgumentParser:
    from offlit.slurm.site_options import add_site_options, count, numbers

    parser = argparse.ArgumentParser("offlit slurm", description=_SUMMARY, allow_abbrev=False)
    parser.set_defaults(wait=False, results=None, junit=None)
    actions = parser.add_subparsers(dest="action", required=True, metavar="ACTION")

    def add(name: str, summary: str) -> argparse.ArgumentParser:
        action = actions.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        action.add_argument(
            "folder", type=Path, metavar="DIR", help="the run's folder, which the nodes can reach"
        )
        return action

    submit = add("submit", "submit the shards, with a new folder for their logs and results")
    submit.add_argument("--shards", type=count, required=True, metavar="N")
    submit.epilog = (
        "All else goes to `offlit run`. Example: offlit slurm submit nightly --shards 8 "
        "--partition gpu --gpus 1 --wait --toolchains gcc-15 --device cuda"
    )
    add("status", "say where each shard stands; exits with 0 once all are done")
    merge = add("merge", "merge the shards; exits as lit would have for the whole run")
    resubmit = add("resubmit", "submit the missing, incomplete and unreadable shards again")
    resubmit.add_argument(
        "--also", type=numbers, default=(), metavar="2,5-7", help="these too, although they ended"
    )
    add("cancel", "end the shards that wait or run")
    for action in (submit, merge, resubmit):
        action.add_argument("--wait", action="store_true", help="wait for the shards, and merge")
        action.add_argument(
            "--results", type=Path, metavar="FILE", help="default: DIR/results.json"
        )
        action.add_argument("--junit", type=Path, metavar="FILE", help="write JUnit XML too")
    add_site_options(submit)
    add_site_options(resubmit, with_setup=False)
    return parser
