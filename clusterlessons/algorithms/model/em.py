"""Expectation-maximisation, the loop that Gaussian mixtures and AutoClass share."""

from abc import ABC, abstractmethod
from collections.abc import Generator
from dataclasses import dataclass
from typing import Any

import numpy as np

from ...core.arrays import Floats, Ints
from ...core.prototypes.gaussians import bayes_rule
from ...core.step import Step, later
from ..partitioning.kmeans import kmeans

EXPECT = (
    "E step: share each point among the components by Bayes' rule. The least certain, {unsure:row},"
    " gives {certainty:.0%} to its likeliest. The log-likelihood is {log_likelihood:,.2f}."
)
MAXIMIZE = (
    "M step: refit each component, using its memberships, which add up to {totals:list}. "
    "The log-likelihood goes from {before:,.2f} to {log_likelihood:,.2f}."
)
SETTLED = (
    "That changed the log-likelihood by no more than {tol} a point: stop at {log_likelihood:,.2f}."
)


class Family(ABC):
    """One kind of mixture, tied to some data. Its tables are k × n: a row for each component."""

    @abstractmethod
    def log_joint(self, mixture: Any) -> Floats:
        """ln(weight × density) for each component and point."""

    @abstractmethod
    def maximize(self, shares: Floats) -> Any:
        """The mixture that best fits the points when they are shared out like this."""

    def expect(self, mixture: Any) -> tuple[Floats, float]:
        """Each component's share of each point, and the log-likelihood."""
        shares, log_densities = bayes_rule(self.log_joint(mixture))
        return shares, float(log_densities.sum())


@dataclass
class Fit:
    mixture: Any
    shares: Floats
    log_likelihood: float
    rounds: int
    converged: bool


def em(family: Family, mixture: Any, max_iter: int, tol: float) -> Generator[Step, None, Fit]:
    """Share out the points and refit the components in turn, from one start."""
    shares, likelihood = family.expect(mixture)
    rounds, converged = 0, False
    while not converged and rounds < max_iter:
        facts = {"rounds": rounds, "log_likelihood": likelihood}
        yield mixture_step("expect", EXPECT, family, mixture, **facts)
        old, before, totals = mixture, likelihood, later(np.round, shares.sum(axis=1), 2)
        mixture = family.maximize(shares)
        shares, likelihood = family.expect(mixture)
        rounds, converged = rounds + 1, abs(likelihood - before) <= tol * shares.shape[1]
        facts = {"rounds": rounds, "log_likelihood": likelihood, "before": before}
        yield mixture_step("maximize", MAXIMIZE, family, mixture, old, totals=totals, **facts)
    facts = {"rounds": rounds, "log_likelihood": likelihood, "tol": tol}
    note = SETTLED if converged else EXPECT + " Stop: max_iter allows no more rounds."
    yield mixture_step("stop", note, family, mixture, **facts)
    return Fit(mixture, shares, likelihood, rounds, converged)


def rough_shares(points: Floats, k: int, rng: np.random.Generator) -> Floats:
    """A start: each point given wholly to its cluster in one short run of k-means."""
    labels = kmeans(points, k, restarts=1, max_iter=10, seed=int(rng.integers(2**32))).labels
    return (labels == np.arange(k)[:, None]) + 1e-80  # no component may be quite empty


def mixture_step(
    kind: str, note: str, family: Family, mixture: Any, shared_by: Any = None, **facts: Any
) -> Step:
    # The mixture settles everything else, so the k × n table is made again only if someone asks.
    source = family, shared_by or mixture
    return Step(
        kind,
        note,
        mixture=mixture,
        memberships=later(_memberships, *source),
        labels=later(_labels, *source),
        unsure=later(_least_certain, *source),
        certainty=later(_least_certainty, *source),
        **facts,
    )


def _memberships(family: Family, mixture: Any) -> Floats:
    return family.expect(mixture)[0].T


def _labels(family: Family, mixture: Any) -> Ints:
    return _memberships(family, mixture).argmax(axis=1)


def _least_certain(family: Family, mixture: Any) -> np.intp:
    return np.argmin(_memberships(family, mixture).max(axis=1).round(9))


def _least_certainty(family: Family, mixture: Any) -> float:
    return float(_memberships(family, mixture).max(axis=1).min())
