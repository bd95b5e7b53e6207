"""Quiz and exercises for the chapter on kernel k-means and spectral clustering."""

from collections.abc import Iterator
from itertools import product
from typing import Any

import numpy as np
from scipy.sparse.csgraph import connected_components, laplacian

from ..algorithms.graph.kernel_kmeans import to_centers
from ..algorithms.graph.spectral import spectral
from ..core.arrays import Floats, Ints
from ..core.prototypes.centers import squared_distances
from ..core.scaling import standardize
from ..core.words import counted, listed
from ..data.real import wine
from ..evaluation.external import accuracy
from ..practice.exercise import Case, Exercise, Wrong
from ..practice.judges import close_to, numbers, same_partition, whole_numbers
from ..practice.quiz import Option, Question

QUIZ = [
    Question(
        "Kernel k-means returns a wrong answer that costs less than the right one. What may help?",
        [
            Option(
                "More restarts", "They look for lower costs, which leads away from your answer."
            ),
            Option("Running for more rounds", "A round never raises the cost, so it cannot help."),
            Option("Another kernel", "The cost itself is at fault, and the kernel sets it.", True),
        ],
    ),
    Question(
        "A Laplacian's eigenvalues begin 0, 0, 0, 0.4, 0.5. What is certain?",
        [
            Option("The graph is in three pieces", "Each piece gives one zero.", True),
            Option(
                "The data have three real clusters",
                "The zeros describe the graph. With 3 neighbours, two rings made ten pieces.",
            ),
            Option(
                "Three of the points have no edges",
                "A lone point is a piece, but a piece may just as well hold thousands.",
            ),
        ],
    ),
    Question(
        "Why does spectral clustering use the eigenvectors with the lowest eigenvalues?",
        [
            Option(
                "They keep most of the data's variance",
                "That is principal component analysis, which uses the highest of another matrix.",
            ),
            Option(
                "They give joined points similar values",
                "An eigenvalue measures strain, so these change mainly where edges are few.",
                True,
            ),
            Option(
                "They keep the distances between points",
                "Far from it: opposite sides of a ring land in almost the same place.",
            ),
        ],
    ),
    Question(
        "By mistake you use a table of distances as the weights W. What does the method try to do?",
        [
            Option(
                "The same as before, only more slowly",
                "A weight says how much two points belong together. A distance says the opposite.",
            ),
            Option(
                "Keep the farthest points together",
                "They now have the strongest springs. Turn distances into similarities first.",
                True,
            ),
            Option(
                "Nothing, as there are no eigenvectors",
                "Any symmetric table has them, so you get an answer and no error.",
            ),
        ],
    ),
]

PAPER = np.array([[0, 3, 1, 0], [3, 0, 1, 0], [1, 1, 0, 2], [0, 0, 2, 0]])


def kernels(rng: np.random.Generator) -> Iterator[Case]:
    """Gaussian kernels of groups that differ in spread, with some of the labels wrong."""
    for n in [5, 6, 8, 10, 12, 16, 20, 24, 30, 40]:
        k = 2 + n // 16
        labels = np.arange(n) % k
        X = rng.normal(0, 0.3 + labels[:, None], (n, 2))
        labels[k::4] = rng.integers(k, size=len(labels[k::4]))
        yield {"K": np.exp(-0.5 * squared_distances(X, X)), "labels": labels, "k": k}


def judge_reassign(answer: Any, K: Floats, labels: Ints, k: int) -> None:
    given = whole_numbers(answer, labels.shape)
    if given.min() < 0 or given.max() >= k:
        raise Wrong(f"Labels must be from 0 to {k - 1}.")
    sums = (labels == np.arange(k)[:, None]) @ K
    squares = to_centers(K.diagonal(), sums, labels)
    if len(rows := np.flatnonzero(squares[given, range(len(K))] > squares.min(axis=0) + 1e-9)):
        raise Wrong(f"Another centre is nearer for row {listed(rows)}.", rows)


def most_similar(K: Floats, labels: Ints, k: int) -> Ints:
    return np.argmax([K[:, labels == j].mean(axis=1) for j in range(k)], axis=0)


def cut_graphs(rng: np.random.Generator) -> Iterator[Case]:
    """Two groups, with heavy edges within them and light ones between."""
    for n in [4, 5, 5, 6, 7, 8, 10, 12, 15]:
        side = rng.permutation(n) < rng.integers(2, n - 1)
        heavy, light = rng.integers(6, 10, (n, n)), rng.integers(1, 3, (n, n))
        W = np.triu(np.where(side[:, None] == side, heavy, light), 1).astype(float)
        yield {"W": W + W.T, "side": side}


def graphs(rng: np.random.Generator) -> Iterator[Case]:
    return ({"W": case["W"]} for case in cut_graphs(rng))


def cut(W: Floats, side: Any) -> float:
    return float(W[np.ix_(side, ~side)].sum())


def normalized_cut(W: Floats, side: Any) -> float:
    return sum(cut(W, side) / W[part].sum() for part in (side, ~side))


def signs(matrix: Floats, column: int) -> Ints:
    return (np.linalg.eigh(matrix)[1][:, column] > 0).astype(np.intp)


def judge_wines(answer: Any) -> None:
    k, share = numbers(answer, (2,))
    table = wine()
    chemistry = standardize(table.drop(columns="cultivar"))
    widest = int(np.diff(spectral(chemistry, k=7).eigenvalues).argmax()) + 1
    if k != widest:
        raise Wrong("That is not k. Count the eigenvalues below the widest gap, the 0 included.")
    runs = spectral(chemistry, k=widest), spectral(chemistry, k=widest, one_sided=0.5)
    if min(abs(share - accuracy(table.cultivar, run)) for run in runs) > 0.005:
        raise Wrong("k is right, but not the accuracy. Give `cl.accuracy`, to at least two places.")


def judge_least_cut(answer: Any) -> None:
    edges = whole_numbers(answer, (None, 2))
    if edges.min() < 0 or not 3 <= edges.max() <= 9 or np.any(edges[:, 0] == edges[:, 1]):
        raise Wrong("Use 4 to 10 points, numbered from 0, and join no point to itself.")
    W = np.zeros((edges.max() + 1,) * 2)
    W[*edges.T] = W[*edges.T[::-1]] = 1
    if (pieces := connected_components(W)[0]) > 1:
        raise Wrong(f"The graph must be connected, but it is in {pieces} pieces.")
    sides = [np.array([True, *rest]) for rest in product([False, True], repeat=len(W) - 1)][:-1]
    cuts, scores = np.array([(cut(W, side), normalized_cut(W, side)) for side in sides]).T
    if cuts[np.isclose(scores, scores.min())].min() == cuts.min():
        fewest = counted(int(cuts.min()), "edge")
        raise Wrong(f"The least normalised cut crosses {fewest}, and no split crosses fewer.")


EXERCISES = [
    Exercise(
        "by-hand",
        close_to(laplacian(PAPER)),
        hints=[
            "Write out W first. Each edge appears in it twice, once on each side of the diagonal.",
            "A degree is the total weight of a point's edges, not the number of them.",
        ],
        mistakes={
            "That is W. Subtract it from the matrix of degrees.": PAPER,
            "The signs are reversed: it is the degrees minus W.": -laplacian(PAPER),
            "You counted the edges. A degree adds up their weights.": (
                np.diag((PAPER > 0).sum(axis=1)) - PAPER
            ),
        },
    ),
    Exercise(
        "reassign",
        judge_reassign,
        cases=kernels,
        hints=[
            "The squared distance has three terms. How many does the buggy version use?",
            "A term can be left out only if it is the same for every cluster.",
        ],
        mistakes={"The bug is still there: tight clusters are taking too much.": most_similar},
    ),
    Exercise(
        "normalized-cut",
        close_to(normalized_cut),
        cases=cut_graphs,
        hints=[
            "`~side` picks the other cluster. Which block of `W` holds the edges that cross?",
            "The same weight leaves both clusters. Only what it is divided by differs.",
        ],
        mistakes={
            "That is the plain cut. Divide it by each cluster's total degree.": cut,
            "You divided by the numbers of points, not by their total degrees.": (
                lambda W, side: cut(W, side) / side.sum() + cut(W, side) / (~side).sum()
            ),
            "You counted each crossing edge twice.": lambda W, side: 2 * normalized_cut(W, side),
        },
    ),
    Exercise(
        "split",
        same_partition(lambda W: signs(laplacian(W), 1)),
        cases=graphs,
        hints=[
            "`eigh` returns the eigenvalues in rising order, and then the eigenvectors.",
            "The eigenvectors are its columns, not its rows. Use 0 and 1, since -1 means noise.",
        ],
        mistakes={
            "Every point is on one side. The first eigenvector is constant: take the next.": (
                lambda W: signs(laplacian(W), 0)
            ),
            "You took the highest eigenvalue's vector, which strains the edges most.": (
                lambda W: signs(laplacian(W), -1)
            ),
        },
    ),
    Exercise(
        "wines",
        judge_wines,
        hints=[
            "`np.diff` gives the gaps. The gap at position 0 comes after one eigenvalue.",
            "Run `cl.spectral` again with your k, and pass the result to `cl.accuracy`.",
        ],
    ),
    Exercise(
        "least-cut",
        judge_least_cut,
        hints=[
            "What is the cheapest thing to cut off, if all that counts is the number of edges?",
            "Make two tight groups that take more than one cut to part, and add a straggler.",
        ],
    ),
]
