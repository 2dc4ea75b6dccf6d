"""Intel GPUs, as the kernel's DRM devices describe them."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from offlit.discovery.survey import survey
from offlit.toolchains.devices import INTEL_ARCH, Device, Gpus, Kind
from offlit.toolchains.launcher import Launcher

_DRM = Path("/sys/class/drm")
_DRIVERS = ("i915", "xe")
_INTEGRATED_SLOT = "0000:00:02.0"
_MASK = "ZE_AFFINITY_MASK"
# Level Zero then numbers whole cards, in the order of their PCI addresses.
_CARD_NUMBERING = {"ZE_FLAT_DEVICE_HIERARCHY": "COMPOSITE", "ZE_ENABLE_PCI_ID_DEVICE_ORDER": "1"}


def find_intel_gpus(drm: Path = _DRM, launcher: Launcher | None = None) -> Gpus:
    found = survey(drm, "renderD*/device/uevent", [_MASK], launcher)
    nodes = [dict(line.partition("=")[::2] for line in lines) for lines in found.files.values()]
    cards = sorted(
        (node for node in nodes if node.get("DRIVER") in _DRIVERS and "PCI_SLOT_NAME" in node),
        key=lambda card: card["PCI_SLOT_NAME"],
    )
    if not cards:
        absence = found.failure or "the kernel shows no Intel GPU"
        return Gpus(absence=absence, is_fault=bool(found.failure))
    entries = [word.strip() for word in found.variables.get(_MASK, "").split(",") if word.strip()]
    if entries:
        devices = [_masked(index, entry, len(cards)) for index, entry in enumerate(entries)]
    else:
        devices = [_card(index, card) for index, card in enumerate(cards)]
    return Gpus(
        tuple(devices), replace(devices[0], name="intel", env={} if entries else _CARD_NUMBERING)
    )


def _card(index: int, card: Mapping[str, str]) -> Device:
    slot, pci_id = card["PCI_SLOT_NAME"], card.get("PCI_ID", "unknown")
    device = _device(index, f"PCI ID {pci_id}, driver {card['DRIVER']}", slot)
    return replace(
        device,
        features=device.features | ({"integrated"} if slot == _INTEGRATED_SLOT else set()),
        env={**_CARD_NUMBERING, _MASK: str(index)},
        attributes={"pci_id": pci_id, "kernel_driver": card["DRIVER"]},
    )


def _masked(index: int, entry: str, cards: int) -> Device:
    """The user's mask may count tiles, in an order of its own, so its card is not known."""
    device = _device(index, f"{_MASK}={entry} among {cards} cards", f"mask-{entry}")
    return replace(device, env={_MASK: entry})


def _device(index: int, description: str, identity: str) -> Device:
    return Device(
        name=f"intel:{index}",
        kind=Kind.INTEL,
        description=f"Intel GPU, {description}",
        arch=INTEL_ARCH,
        gpu_identity=f"intel-{identity}",
        features=frozenset({"intel", "gpu"}),
    )
