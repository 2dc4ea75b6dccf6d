"""Names what sets a data kernel apart from the plainest one."""

from collections.abc import Iterator

from offlit.fuzz.generate.data.kernel import DataKernel, walk


def traits(kernel: DataKernel) -> Iterator[str]:
    yield "data"
    if len(kernel.used) > 1:
        yield "two variables"
    for step in walk(kernel.steps):
        if step.nowait:
            yield "nowait"
        if step.action not in ("target", "host"):
            yield f"target {step.action}"
        for item in step.items:
            if (layout := kernel.layout(item)) != "array":
                yield f"layout {layout}"
            if step.action == "host":
                continue
            where = "update" if step.action == "update" else "map"
            conditions = {
                item.access: item.access != "map",
                f"{where} {item.modifier}": item.modifier,
                f"{where} section": item.access == "map" and (item.as_section or not item.is_whole),
                f"{where} offset": item.access == "map" and item.first,
                "update stride": item.stride > 1,
                "map delete": item.map_type == "delete",
                "section before struct": item.section_first,
            }
            yield from (name for name, holds in conditions.items() if holds)
