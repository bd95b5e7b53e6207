"""The gap statistic: Tibshirani, Walther and Hastie (2001), with the box along the data's axes.

The paper takes the first k whose gap is within one error of the next. That can be 1 for plain
clusters, if they lie so that a single cut helps little. Only then does this search carry on.
"""

import numpy as np

from ...core.step import Step
from .search import Choosing, Search

TRY = (
    "With {k:# cluster} the log of the cost is {own:.2f}. Uniform data average {uniform:.2f}, so "
    "the gap is {score:.2f} ± {error:.2f}."
)


def by_gap(search: Search) -> Choosing:
    references, rows = search.uniform_sets(), []
    for k, found in search.clusterings():
        own = np.log(search.squares(search.points, found))
        fits = [search.rerun(U, k=k) for U in references]
        null = np.log([search.squares(U, fit) for U, fit in zip(references, fits)])
        gap, error = null.mean() - own, null.std() * np.sqrt(1 + 1 / len(null))
        rows.append((gap, error, own, null.mean()))
        facts = {"score": gap, "error": error, "own": own, "uniform": null.mean()}
        yield Step(
            "try", TRY, k=k, labels=found.labels, twin=(references[0], fits[0].labels), **facts
        )
    table = search.table(**dict(zip(["gap", "error", "log cost", "uniform"], zip(*rows))))

    gap, at_least = table.gap, table.gap - table.error
    stops = [k for k in search.ks[:-1] if gap[k] >= at_least[k + 1]] + [search.ks[-1]]
    top, k = int(gap.idxmax()), stops[0]
    far_below = gap[top] - gap > max(4 * table.error[top], np.log(1.5))
    why = "this is the first k at which one more cluster does not widen it by more than its error."
    if k == 1 and far_below[k]:
        k = next(k for k in stops if not far_below[k])
        why = f"it stops growing. It also stalled at k = 1, but at only {gap[1]:.2f}."
    elif far_below[k]:
        why += f" It is much wider at k = {top}, so these clusters may hold smaller ones."
    elif k == 1:
        why += " That is no evidence of separate clusters."
    reason = f"The gap, which compares the cost with that of uniform data, is {gap[k]:.2f} here"
    return search.answer(k, f"{reason}, and {why}", table)
