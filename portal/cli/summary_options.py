"""The options that `summarize` and `evaluate` share."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import click

if TYPE_CHECKING:
    from summarizer import Brief


WEIGHTS = ("k1", "k2", "a", "b")
OPTIONS = [
    click.option("--words", type=int, metavar="N", help="At most N words. Without any length, 60 words."),
    click.option("--characters", type=int, metavar="N", help="At most N characters."),
    click.option("--sentences", type=int, metavar="N", help="At most N sentences."),
    click.option("--percent", type=int, metavar="N", help="At most N percent of the sentences."),
    click.option("--k1", type=float, help="The weight of every keyword."),
    click.option("--k2", type=float, help="The added weight of a keyword in the title."),
    click.option("-A", "a", type=float, help="The weight of the category: 0 (off), or 1 to 10."),
    click.option("-B", "b", type=float, help="The weight of likes and dislikes: 0 (off), or 1 to 10."),
]


def length_and_weights[Command: Callable[..., Any]](command: Command) -> Command:
    for option in reversed(OPTIONS):
        command = option(command)
    return command


def brief_from(options: dict[str, Any], method: str) -> Brief:
    from summarizer import Brief, Budget, Refusal, Weights
    from summarizer.budget import UNITS
    from summarizer.methods import method_named

    given: dict[Any, Any] = {name: value for name, value in options.items() if value is not None}
    budgets = [Budget(amount, unit) for unit, amount in given.items() if unit in UNITS]
    if len(budgets) > 1:
        raise Refusal("Give only one of --words, --characters, --sentences and --percent.")
    weights = Weights(**{name: value for name, value in given.items() if name in WEIGHTS})
    method_named(method)
    return Brief(budgets[0] if budgets else Budget(), weights, method)
