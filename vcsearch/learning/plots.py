"""Plots of Proposition 2.1, of Theorem 2.2, and of boosting with and without the constant."""

import math
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean
from typing import TYPE_CHECKING

from vcsearch.learning.adaboost import BASES, Run, boost
from vcsearch.learning.minimiser import erm
from vcsearch.learning.population import MAX_N, Population, generalisation_error
from vcsearch.learning.sample import OnProgress, Sample, draw, generator
from vcsearch.support.errors import InputError
from vcsearch.support.files import FilePath
from vcsearch.support.integers import require_integer
from vcsearch.support.plotting import require_plot_path, saved_plot

if TYPE_CHECKING:
    from matplotlib.axes import Axes

FILES = ("learning-erm.png", "learning-weights.png", "learning-rounds.png")
TRIALS = 20


def plot_all(
    folder: FilePath, largest_n: int = 10**12, seed: int = 0, progress: OnProgress | None = None
) -> list[Path]:
    """Write the three plots into a folder, which is made if it is missing. Returns their paths."""
    largest_n = require_integer("for the plots, n", largest_n, 100, MAX_N)
    source = generator(seed)
    paths = [Path(folder, name) for name in FILES]
    try:
        Path(folder).mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"cannot make the folder {folder}: {error.strerror}") from error
    for path in paths:
        require_plot_path(path)

    ns = sorted({largest_n, *(10**k for k in range(1, len(str(largest_n))))})
    errors: dict[int, list[list[float]]] = {2: [], 3: []}
    runs = []
    for i, n in enumerate(ns):
        if progress:
            progress(i / len(ns), f"Sampling up to {n:,}")
        for power in errors:
            draws = draw(Population(n), (TRIALS, math.ceil(math.log(n) ** power)), source)
            samples = [Sample(row) for row in draws.tolist()]
            errors[power].append([float(generalisation_error(erm(one).divisor, n)) for one in samples])
        runs.append([boost(one, 3) for one in samples])

    with saved_plot(paths[0]) as axes:
        _draw_errors(axes, ns, errors)
    with saved_plot(paths[1]) as axes:
        _draw_weights(axes, ns, runs)
    plot_rounds(
        paths[2], [boost(Population(1000), 500, base) for base in ("primes", "with-constant")], "2..1000"
    )
    return paths


def plot_rounds(path: FilePath, runs: Sequence[Run], data: str) -> None:
    """The error of each run's vote against the round. `data` names what was boosted."""
    with saved_plot(path) as axes:
        for run in runs:
            errors = [float(one.vote_error) for one in run.rounds]
            marker = "." if len(errors) <= 50 else ""
            (line,) = axes.plot(range(1, len(errors) + 1), errors, marker=marker, label=BASES[run.base])
            if t := run.first_perfect_round:
                axes.plot(
                    t, 0, "*", markersize=12, color=line.get_color(), label=f"no mistakes in round {t:,}"
                )
        axes.locator_params(axis="x", integer=True)
        axes.set(xlabel="round", ylabel="error of the vote", title=f"AdaBoost on {data}")
        axes.update_datalim([(1, 0)])
        axes.legend()


def _draw_errors(axes: "Axes", ns: list[int], errors: dict[int, list[list[float]]]) -> None:
    axes.axhline(0.5, color="grey", linestyle=":", label="the limit, 1/2")
    axes.plot(ns, [float(generalisation_error(2, n)) for n in ns], color="black", linewidth=1, label="$h_2$")
    for (power, trials), marker in zip(errors.items(), "ox", strict=True):
        label = rf"$h_S$ with $m = \ln^{power} n$: mean and range of {TRIALS} samples"
        (line,) = axes.plot(ns, list(map(fmean, trials)), marker, fillstyle="none", label=label)
        axes.vlines(ns, list(map(min, trials)), list(map(max, trials)), color=line.get_color(), alpha=0.5)
    axes.set(
        xscale="log", xlabel="$n$", ylabel="error on $2..n$", title="ERM settles on $h_2$ (Proposition 2.1)"
    )
    axes.legend(loc="lower right")


def _draw_weights(axes: "Axes", ns: list[int], runs: list[list[Run]]) -> None:
    for t, marker in enumerate("osx"):
        # A run with zero error has no finite weights.
        weights = [[run.rounds[t].weight for run in some if run.ending != "zero-error"] for some in runs]
        axes.plot(ns, list(map(fmean, weights)), marker=marker, fillstyle="none", label=f"$W_{t + 1}$")
    axes.set(xscale="log", xlabel="$n$", title="AdaBoost's weights vanish (Theorem 2.2)")
    axes.set_ylabel(rf"mean over {TRIALS} samples of size $\ln^3 n$")
    axes.legend()
