"""Where a module's variable gets its value."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import TYPE_CHECKING

from kubelint_net.evaluate.hcl.evaluator import Evaluator
from kubelint_net.evaluate.hcl.parsing import term_of
from kubelint_net.evaluate.hcl.types import converted
from kubelint_net.evaluate.values import Value, is_gap, unset
from kubelint_net.syntax.gaps import gap
from kubelint_net.syntax.hcl import Expression
from kubelint_net.syntax.text import Text

if TYPE_CHECKING:
    from kubelint_net.expand.terraform.modules import Module


def variable(name: Text, module: Module) -> Value:
    declared = module.sources.blocks.get(("variable", name.value))
    settings = declared[0].attributes if declared else {}
    given = _given(name, module)
    if "nullable" in settings and module.evaluate(settings["nullable"]) is False:
        given = [each for each in given if each is not None]
    if given:
        value = given[-1]
        _pass_over(settings.get("default"), module)
    elif "default" not in settings:
        value = unset(name, name.value)
    elif module.call:
        value = module.evaluate(settings["default"])
    elif name.value in module.root.set_outside:
        value = gap(name, f"`{name}` is set where Terraform is started", name.value)
    else:
        value = _mapped(
            module.evaluate(settings["default"]), lambda t: t.as_fallback(f"var.{name}")
        )
    if "type" in settings:
        value = converted(value, term_of(settings["type"]), Evaluator(module).value)
    return or_supplied(value, name.value, module)


def leaves_defaults(module: Module) -> bool:
    """Whether a variable has a default, and no file of the project gives it a value."""
    given = {name for values, _, _ in module.root.environment.layers for name in values}
    declared = ((key, block) for key, (block, _) in module.sources.blocks.items())
    return any(
        "default" in block.attributes and key[1] not in given and not _supplied(key[1], module)
        for key, block in declared
        if key[0] == "variable"
    )


def or_supplied(value: Value, name: str, module: Module) -> Value:
    """The settings fill what no file gives."""
    return _supplied(name, module) or value if is_gap(value) else value


def _supplied(name: str, module: Module) -> Text | None:
    variables = module.root.run.expansion.variables
    return variables.get(f"TF_VAR_{name}", variables.get(name))


def _given(name: Text, module: Module) -> list[Value]:
    """The last one wins."""
    if call := module.call:
        return [call.value(name.value)] if name.value in call.block.attributes else []
    found: list[Expression | Value] = [*filter(None, [_supplied(name.value, module)])]
    is_sample = False
    for values, doubt, is_example in module.root.environment.layers:
        if name.value in values:
            found.append(values[name.value])
            is_sample = is_example
        elif doubt and (doubt.has_hole or re.search(rf"\b{name}\b", doubt.value)):
            found.append(gap(name, f"{doubt.at.path} may set it, and cannot be parsed"))
    for loser in found[:-1]:
        _pass_over(loser, module)
    last = [module.evaluate(each) if isinstance(each, Expression) else each for each in found[-1:]]
    blank = gap(name, f"an example file leaves `{name}` to be filled in", name.value)
    return (
        [_mapped(each, lambda t: t if t.value else blank) for each in last] if is_sample else last
    )


def _pass_over(written: Expression | Value, module: Module) -> None:
    text = written.text if isinstance(written, Expression) else written
    if isinstance(text, Text):
        module.root.run.expansion.overridden += text.lines()


def _mapped(value: Value, change: Callable[[Text], Text]) -> Value:
    if isinstance(value, dict):
        return {key: _mapped(each, change) for key, each in value.items()}
    if isinstance(value, list):
        return [_mapped(each, change) for each in value]
    return change(value) if isinstance(value, Text) else value
