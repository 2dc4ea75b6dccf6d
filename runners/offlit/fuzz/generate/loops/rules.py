"""What makes a loop kernel conforming and free of races. Where in doubt, they forbid."""

from dataclasses import replace

from offlit.fuzz.generate.loops import nests
from offlit.fuzz.generate.loops.kernel import Directive, Effect, LoopKernel
from offlit.fuzz.generate.loops.shapes import MAX_POINTS, Loop, points
from offlit.source.languages import Language

MAX_SLOTS = 1024
FORTRAN_KINDS = {"int": 4, "long long": 8, "short": 2, "signed char": 1}
# Each clause, and the leaves that take it.
CLAUSES = {
    **dict.fromkeys(
        (
            f"schedule({kind})"
            for kind in (
                *("static", "static, 1", "static, 3", "dynamic", "dynamic, 2", "guided"),
                *("guided, 3", "auto", "runtime", "monotonic : dynamic", "nonmonotonic : guided"),
                "simd : static, 5",
            )
        ),
        ("for",),
    ),
    **{f"dist_schedule(static{chunk})": ("distribute",) for chunk in ("", ", 1", ", 2", ", 5")},
    **{f"num_teams({count})": ("teams",) for count in ("1", "2", "3", "1 : 3")},
    **{f"thread_limit({count})": ("teams",) for count in (1, 2, 7)},
    **{f"num_threads({count})": ("parallel",) for count in (1, 2, 3, 7)},
    "if(parallel : 0)": ("parallel",),
    "proc_bind(close)": ("parallel",),
    "default(shared)": ("teams", "parallel"),
    "if(simd : 0)": ("simd",),
    "simdlen(4)": ("simd",),
    "safelen(8)": ("simd",),
    "order(concurrent)": ("for", "simd"),
    "bind": ("loop",),
}
# The fields that each kind of effect may set.
EFFECT_FIELDS = {
    "reduction": ("type", "operator", "shape", "on_region"),
    "atomic": ("type", "operator", "shape", "seq_cst"),
    "capture": ("seq_cst",),
    "local": ("type",),
    "private": ("type", "height"),
    "firstprivate": ("type", "shape", "height"),
    "lastprivate": ("type",),
    "conditional-lastprivate": ("type",),
}
_FOLLOWING = ("lastprivate", "conditional-lastprivate", "lastprivate-counter", "linear")


def conforms(kernel: LoopKernel, language: Language) -> bool:
    if language is not Language.CXX and (kernel.in_template or kernel.lambda_use):
        return False
    return (
        nests.is_legal(kernel.nest)
        and all(_directive_conforms(kernel, n, language) for n in range(len(kernel.directives)))
        and kernel.slots <= MAX_SLOTS
        and kernel.iterations <= MAX_POINTS
        and bool(kernel.effects)
        and all(_effect_conforms(kernel, effect, language) for effect in kernel.effects)
    )


def _directive_conforms(kernel: LoopKernel, level: int, language: Language) -> bool:
    directive = kernel.directives[level]
    following = nests.first_leaf("".join(kernel.nest[level + 1 : level + 2]))
    if points(directive.loops) is None:
        return False
    if nests.takes_loops(directive.name):
        if directive.associated < 1 or directive.uncollapsed < 0:
            return False
    elif directive.uncollapsed or (directive.loops and following in ("teams", "loop")):
        return False
    if language is Language.FORTRAN and not all(map(_is_do_loop, directive.loops)):
        return False
    return _clauses_conform(kernel, level) and all(
        _loop_conforms(kernel, level, position) for position in range(len(directive.loops))
    )


def _is_do_loop(loop: Loop) -> bool:
    c_only = (loop.bound_type, loop.bound_comes_first, loop.declared_outside, loop.intervening_code)
    is_plain = (loop.test, loop.increment) == ("strict", "usual")
    return loop.counter in FORTRAN_KINDS and is_plain and not any(c_only)


def _clauses_conform(kernel: LoopKernel, level: int) -> bool:
    directive = kernel.directives[level]
    names = [clause.partition("(")[0] for clause in directive.clauses]
    own = set(directive.name.split())
    if len(set(names)) < len(names) or not all(own & {*CLAUSES[c]} for c in directive.clauses):
        return False
    if _is_skewed(directive) and {"schedule", "dist_schedule"} & {*names}:
        return False
    if "order" in names and ("safelen" in names or level + 1 < len(kernel.nest)):
        return False
    has_one_thread = nests.is_redundant(kernel.nest, level) and "loop" in _leaves(kernel, level)
    return not (has_one_thread and "num_threads" in names)


def _loop_conforms(kernel: LoopKernel, level: int, position: int) -> bool:
    directive = kernel.directives[level]
    loops, associated = directive.loops, directive.associated
    loop = loops[position]
    is_any_transformed = any(each.is_transformed for each in loops)
    if loop.intervening_code and (position + 1 >= associated or is_any_transformed):
        return False
    if loop.declared_outside:
        is_outermost = kernel.digits[0].level == level
        return is_outermost and position < associated and not is_any_transformed
    if not loop.is_transformed:
        return True
    end = position + max(len(loop.tile), 1)
    if (loop.tile and loop.unroll) or end > len(loops) or any(each.is_skewed for each in loops):
        return False
    if any(each.is_transformed for each in loops[position + 1 : end]):
        return False
    if position < associated:
        # `collapse` reaches only the generated loops that are certain to be canonical.
        return associated <= end and loop.unroll not in ("full", "any")
    around = _leaves(kernel, level)
    if around[-1] == "teams" or {"simd", "loop"} & {*around} or _is_concurrent(kernel):
        return False
    is_constant = not (loop.runtime_bounds or loop.runtime_step or loop.counter == "pointer")
    return loop.unroll != "full" or is_constant


def _effect_conforms(kernel: LoopKernel, effect: Effect, language: Language) -> bool:
    kept = {name: getattr(effect, name) for name in EFFECT_FIELDS.get(effect.kind, ())}
    if replace(effect, implicit_map=False) != Effect(effect.kind, **kept):
        return False
    if not _is_well_typed(effect, language) or not 0 <= effect.height < len(kernel.nest):
        return False
    if effect.implicit_map and not _is_mapped_implicitly(kernel, effect):
        return False
    if language is Language.FORTRAN and _is_mapped_in_doubt(kernel, effect):
        return False
    level = kernel.level_of(effect)
    own = set(kernel.nest[level].split())
    if _needs_shared_in_for(kernel, effect):
        return False
    match effect.kind:
        case "reduction":
            usual = replace(effect, on_region=False)
            return not effect.on_region or any(
                kernel.reduces_at(effect, n) != kernel.reduces_at(usual, n)
                for n in range(len(kernel.nest))
            )
        case "atomic" | "capture":
            # clang allows an atomic directly in `teams`, but OpenMP 5.2, 10.2 does not.
            around = nests.leaves(kernel.nest)
            return "loop" not in around and around[-1] != "teams" and not _is_concurrent(kernel)
        case "private":
            return not (effect.height and kernel.nest[level + 1].startswith("teams"))
        case "firstprivate":
            return bool(own - {"simd", "loop"})
    return effect.kind not in _FOLLOWING or _follows_the_iterations(kernel, effect)


def _is_mapped_in_doubt(kernel: LoopKernel, effect: Effect) -> bool:
    """Fortran compilers refuse a map of these lastprivate items on purpose."""
    if effect.implicit_map or len(kernel.nest) > 1:
        return False
    is_on_simd = "lastprivate" in effect.kind and kernel.nest == ("target simd",)
    return is_on_simd or effect.kind == "lastprivate-counter"


def _needs_shared_in_for(kernel: LoopKernel, effect: Effect) -> bool:
    """With no `parallel` around a `for`, it is not clear that a target's variable is shared."""
    if nests.leaves(kernel.nest)[:2] != ["target", "for"]:
        return False
    is_on_it = effect.kind in (*_FOLLOWING, "firstprivate") and kernel.level_of(effect) == 1
    return is_on_it or effect.kind == "reduction"


def _is_well_typed(effect: Effect, language: Language) -> bool:
    if effect.type == "complex":
        return (effect.kind, effect.operator) == ("reduction", "+") and language is not Language.CXX
    if effect.type == "unsigned" and language is Language.FORTRAN:
        return False
    if effect.kind != "reduction" and "section" in effect.shape:
        return False
    if effect.operator in ("&&", "||"):
        return (effect.kind, effect.type) == ("reduction", "int")
    if effect.type in ("short", "signed char"):
        # Their sums would overflow.
        return effect.operator != "+"
    return effect.type not in ("float", "double") or effect.operator not in ("&", "|", "^")


def _is_mapped_implicitly(kernel: LoopKernel, effect: Effect) -> bool:
    """An array is, and so is an item of these clauses on a combined target (OpenMP 5.2, 17.2)."""
    if effect.fills_slots or effect.shape != "scalar":
        return True
    if effect.kind == "reduction":
        return kernel.reduces_at(effect, 0)
    return "lastprivate" in effect.kind and len(kernel.nest) == 1


def _follows_the_iterations(kernel: LoopKernel, effect: Effect) -> bool:
    """Such a clause needs one directive that has all the iterations, and at least one."""
    last = kernel.directives[-1]
    own = last.name.split()
    if not kernel.iterations or not 0 < last.associated == len(kernel.digits):
        return False
    if any(loop.tile for loop in last.loops):
        return False
    if effect.kind == "lastprivate":
        return "loop" not in own
    if any(loop.unroll for loop in last.loops) or kernel.lambda_use == "body":
        return False
    if effect.kind == "lastprivate-counter":
        is_alone = sum(each.kind == effect.kind for each in kernel.effects) == 1
        is_integer = all(loop.counter != "pointer" for loop in last.loops)
        return is_alone and is_integer and not _is_skewed(last)
    if effect.kind == "linear" and (_is_skewed(last) or _is_concurrent(kernel)):
        return False
    return not {"loop", "distribute"} & {*own}


def _is_skewed(directive: Directive) -> bool:
    return any(loop.is_skewed for loop in directive.loops[: directive.associated])


def _is_concurrent(kernel: LoopKernel) -> bool:
    return "order(concurrent)" in kernel.directives[-1].clauses


def _leaves(kernel: LoopKernel, level: int) -> list[str]:
    return nests.leaves(kernel.nest[: level + 1])
