"""Plots of Proposition 2.1, of Theorem 2.2, and of boosting with and without the constant."""

import math
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from vcsearch.learning.adaboost import BASES, Run, boost
from vcsearch.learning.experiments import Experiment, experiment
from vcsearch.learning.population import MAX_N, Population, generalisation_error
from vcsearch.learning.sample import OnProgress
from vcsearch.support.errors import InputError
from vcsearch.support.files import FilePath
from vcsearch.support.integers import abridge, require_integer
from vcsearch.support.plotting import require_plot_path, saved_plot
from vcsearch.support.spelling import either
from vcsearch.support.text import counted

if TYPE_CHECKING:
    from matplotlib.axes import Axes

FILES = ("learning-erm.png", "learning-weights.png", "learning-rounds.png")
_MARKERS = "oxs+"  # one for each formula
_LINES = ("-", "--", ":", "-.")
_MOST_MARKED = 50


def plot_all(
    folder: FilePath, largest_n: int = 10**12, seed: int = 0, progress: OnProgress | None = None
) -> list[Path]:
    """Write the manual's three plots into a folder, which is made if it is missing. Returns their paths."""
    largest_n = require_integer(either(command="for the plots, n", python="largest_n"), largest_n, 100, MAX_N)
    seed = require_integer("seed", seed, 0)
    paths = [Path(folder, name) for name in FILES]
    try:
        Path(folder).mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"cannot make the folder {folder}: {error.strerror}") from error
    for path in paths:
        require_plot_path(path)

    ns = [largest_n, *(10**k for k in range(1, len(str(largest_n))))]
    result = experiment(ns, ["ln(n)^2", "ln(n)^3"], seed=seed, progress=progress)
    if result.missing:
        raise KeyboardInterrupt
    plot_error(paths[0], result)
    plot_weights(paths[1], replace(result, rows=result.by_formula()["ln(n)^3"]))
    plot_rounds(
        paths[2], [boost(Population(1000), 500, base) for base in ("primes", "with-constant")], "2..1000"
    )
    return paths


def plot_rounds(path: FilePath, runs: Sequence[Run], data: str) -> None:
    """The error of each run's vote against the round. `data` names what was boosted."""
    with saved_plot(path) as axes:
        for run in runs:
            name, rounds = BASES[run.base], range(1, len(run.rounds) + 1)
            marker = "." if len(rounds) <= _MOST_MARKED else ""
            errors = [float(one.vote_error) for one in run.rounds]
            label = f"{name}, on the sample" if run.n else name
            colour = axes.plot(rounds, errors, marker=marker, label=label)[0].get_color()
            if run.n:
                known = [float(e) for one in run.rounds if (e := one.generalisation_error) is not None]
                label = f"{name}, on 2..{run.n}"
                axes.plot(rounds[: len(known)], known, "--", marker=marker, color=colour, label=label)
            if t := run.first_perfect_round:
                label = f"no mistakes{' on the sample' if run.n else ''} in round {t:,}"
                axes.plot(t, 0, "*", markersize=12, color=colour, label=label)
        axes.locator_params(axis="x", integer=True)
        axes.set(xlabel="round", ylabel="error of the vote", title=f"AdaBoost on {data}")
        axes.update_datalim([(1, 0)])
        _add_legend(axes, columns=2)


def plot_error(path: FilePath, result: Experiment) -> None:
    """The error of ERM on 2..n against n, beside that of h_2."""
    with saved_plot(path) as axes:
        ns = _prepare(axes, result, "The error of ERM (Proposition 2.1)", "error on 2..n, mean and range")
        axes.axhline(0.5, color="grey", linestyle=":", label="1/2")
        axes.plot(ns, [float(generalisation_error(2, n)) for n in ns], "k.-", lw=1, ms=2, label="$h_2$")
        for (formula, rows), marker in zip(result.by_formula().items(), _MARKERS, strict=False):
            at, means = [row.n for row in rows], [float(row.mean_generalisation_error) for row in rows]
            label = f"$h_S$ with m = {abridge(formula)}"
            (line,) = axes.plot(at, means, marker, fillstyle="none", label=label)
            errors = [[float(trial.generalisation_error) for trial in row.trials] for row in rows]
            axes.vlines(at, [*map(min, errors)], [*map(max, errors)], color=line.get_color(), alpha=0.5)
        _add_legend(axes, columns=2)


def plot_weights(path: FilePath, result: Experiment) -> None:
    """The mean of each W_t against n. The colour tells the round, and the line the formula."""
    with saved_plot(path) as axes:
        ns = _prepare(axes, result, "AdaBoost's weights (Theorem 2.2)", "weight, mean")
        axes.axhline(0, color="grey", linewidth=0.8)
        for (formula, rows), marker, line in zip(result.by_formula().items(), _MARKERS, _LINES, strict=False):
            style: dict[str, Any] = {
                "marker": marker if len(ns) <= _MOST_MARKED else "",
                "ls": line,
                "fillstyle": "none",
            }
            means = [row.mean_weights or [math.nan] * result.rounds for row in rows]
            for t, weights in enumerate(zip(*means, strict=True)):
                axes.plot([row.n for row in rows], weights, color=f"C{t}", **style)
            axes.plot([], [], color="black", label=f"m = {abridge(formula)}", **style)
        for t in range(result.rounds):
            axes.plot([], [], color=f"C{t}", linewidth=4, label=f"$W_{{{t + 1}}}$")
        _add_legend(axes, columns=4)


def _prepare(axes: "Axes", result: Experiment, title: str, quantity: str) -> list[int]:
    """Label the axes, and return the values of n."""
    if not result.rows:
        raise InputError("the experiment has no rows to plot")
    ns = sorted({row.n for row in result.rows})
    axes.set(xscale="log" if ns[-1] >= 100 * ns[0] else "linear", xlabel="$n$", title=title)
    axes.set_ylabel(f"{quantity} of {counted(len(result.rows[0].trials), 'sample')}")
    return ns


def _add_legend(axes: "Axes", columns: int) -> None:
    """Below the plot, where it hides no data."""
    axes.figure.legend(loc="outside lower center", ncols=columns, frameon=False)
