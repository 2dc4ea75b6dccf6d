"""`offlit fuzz run`: opens a campaign's folder, finds its toolchains, and runs it."""

import argparse
import os
import shlex
from collections.abc import Sequence
from pathlib import Path

from offlit.base import process
from offlit.base.errors import UsageError
from offlit.base.locks import try_lock
from offlit.base.parallel import CORES
from offlit.base.terminal import say
from offlit.engine.parameters import Parameters
from offlit.fuzz.campaign.plan import CampaignPlan, read_plan
from offlit.fuzz.campaign.progress import clock
from offlit.fuzz.campaign.report import report
from offlit.fuzz.campaign.session import Stretch
from offlit.fuzz.generate.kernels import GENERATOR
from offlit.fuzz.state import FILE, KEPT_OPTIONS, Campaign, Search, read_campaign, write_campaign
from offlit.run.options import read_parameters
from offlit.run.setup import open_run
from offlit.toolchains.toolchain import Target

# A generated kernel takes milliseconds, and a hang is run many times while it is shrunk.
RUN_SECONDS = "10"
_LOCK = ".lock"
_PLANNING_OPTIONS = ("seed", "languages", "kernels", "shard", "opt")


def run(options: argparse.Namespace) -> int:
    folder: Path = options.folder
    read_request(options)
    is_empty = folder.is_dir() and all(entry.name == _LOCK for entry in folder.iterdir())
    if folder.exists() and not (is_empty or (folder / FILE).exists()):
        raise UsageError(f"{folder} holds no campaign, and is not empty; name a new folder")
    folder.mkdir(parents=True, exist_ok=True)
    with try_lock(folder / _LOCK) as held:
        if not held:
            raise UsageError(f"a campaign is running in {folder}")
        campaign = _open(folder, typed_options(options))
        vars(options).update(campaign.options)
        if campaign.wall_seconds < options.budget:
            _go_on(folder, campaign, options)
        else:
            say("note", f"it has run for {clock(campaign.wall_seconds)}; raise --budget to go on")
            # It may have been cut short as its budget ended.
            campaign.is_finished = True
            write_campaign(folder, campaign)
    return report(campaign, folder)


def typed_options(options: argparse.Namespace) -> dict[str, str]:
    typed = {name: getattr(options, name, None) for name in KEPT_OPTIONS}
    if typed["config"]:
        typed["config"] = os.path.abspath(os.path.expanduser(typed["config"]))
    return {name: value for name, value in typed.items() if value is not None}


def read_request(options: argparse.Namespace) -> tuple[Parameters, CampaignPlan]:
    """Raises UsageError."""
    options.run_timeout = options.run_timeout or RUN_SECONDS
    # Here --seed is the generator's.
    parameters = read_parameters(argparse.Namespace(**vars(options) | {"seed": None}))
    return parameters, read_plan(typed_options(options), parameters.opts)


def _open(folder: Path, typed: dict[str, str]) -> Campaign:
    if not (folder / FILE).exists():
        return Campaign(typed)
    campaign = read_campaign(folder)
    if campaign.generator != GENERATOR:
        raise UsageError(
            f"{folder} was begun with another version of the generator; `offlit fuzz report` "
            "still reads it, but to go on takes a new folder"
        )
    for name, value in typed.items():
        earlier = campaign.options.get(name)
        if earlier != value and not _has_same_plan(campaign.options, name, value):
            how = f"with --{name} {earlier}" if earlier else f"without --{name}"
            raise UsageError(f"{folder} was begun {how}; leave that out, or name a new folder")
    return campaign


def _has_same_plan(kept: dict[str, str], name: str, value: str) -> bool:
    """As where a default is spelled out."""

    def plan_of(options: dict[str, str]) -> CampaignPlan:
        return read_plan(options, read_parameters(argparse.Namespace(opt=options.get("opt"))).opts)

    return name in _PLANNING_OPTIONS and plan_of(kept) == plan_of(kept | {name: value})


def _go_on(folder: Path, campaign: Campaign, options: argparse.Namespace) -> None:
    parameters, plan = read_request(options)
    try:
        with open_run(parameters) as opened:
            targets = _targets_of(campaign, opened.select(languages=plan.languages).targets, plan)
            stretch = Stretch(folder, campaign, targets, plan, opened.context)
            stretch.run(options.budget, options.workers or CORES)
    except process.Stopped:
        if (folder / FILE).exists():
            again = shlex.join(["offlit", "fuzz", str(folder), f"--budget={options.budget:.0f}s"])
            say("note", f"the campaign is saved; `{again}` goes on with it")
        raise


def _targets_of(campaign: Campaign, found: Sequence[Target], plan: CampaignPlan) -> list[Target]:
    usable = [each for each in found if set(plan.languages) - each.missing_languages.keys()]
    if not usable:
        raise UsageError("no toolchain here can build any of these languages for its device")
    campaign.searches = campaign.searches or list(map(search_of, usable))
    at_hand = {(search_of(each).name, search_of(each).banner): each for each in usable}
    for search in campaign.searches:
        if (search.name, search.banner) not in at_hand:
            raise UsageError(
                f"the campaign was begun on {search.name} ({search.banner}), which is gone or has "
                "changed; name a new folder"
            )
    return [at_hand[search.name, search.banner] for search in campaign.searches]


def search_of(target: Target) -> Search:
    toolchain = target.toolchain
    banner = next(iter(toolchain.compilers.values())).banner.strip().partition("\n")[0]
    family = toolchain.family.name
    return Search(toolchain.name, target.device.name, family, toolchain.version, banner)
