"""Growing a tree of concepts from a table, and reading flat clusters off it."""

from collections.abc import Generator
from itertools import combinations
from typing import Any

from ...core.arrays import Floats
from ...core.clustering import Clustering, numbered
from ...core.method import Steps
from ...core.options import random_stream
from ...core.step import Step
from ...core.waiting import with_progress
from .concepts import Concept, ConceptTree, first_best, utility

FIRST = "{row:row} is the first record, and becomes the root."
TOP = "The top level of the tree gives {clusters:# cluster}, with utility {utility}."
CUT = "Read {clusters:# cluster} off the tree, with utility {utility}."

Growth = Generator[Step, None, Concept]  # the steps, and then the root


def grow(tree: ConceptTree, records: Floats, shuffle: bool, seed: int | None) -> Growth:
    """Insert the records one at a time, and give the root."""
    n = len(records)
    first, *rest = random_stream(seed).permutation(n).tolist() if shuffle else range(n)
    root = tree.leaf(records[first], first)
    yield Step("start", FIRST, row=first, at=root, tree={root: (1, [])})
    for row in with_progress(rest, "Inserting", rows=n):
        yield from tree.insert(root, records[row], row)
    return root


def read_off(tree: ConceptTree, root: Concept, k: int | None, **facts: Any) -> Steps:
    """The clusters are the root's children, or k concepts."""
    n = len(root.rows)
    concepts = (root.children or [root]) if k is None else k_concepts(tree, root, k)
    concepts = sorted(concepts, key=lambda concept: min(concept.rows))
    labels = numbered((concept.rows for concept in concepts), n)
    score = utility(sum(c.skill for c in concepts), len(concepts), root.skill, n)
    note = TOP if k is None else CUT
    yield Step("cut", note, clusters=len(concepts), utility=score, labels=labels)
    return Clustering(labels, utility=score, root=root, concepts=concepts, **facts)


def k_concepts(tree: ConceptTree, root: Concept, k: int) -> list[Concept]:
    """Open the concept whose children add most skill; if that gives too many, join the closest."""
    concepts = [root]
    while len(concepts) < k:
        if not (inner := [concept for concept in concepts if concept.children]):
            raise ValueError(
                f"k is {k}, but the tree can tell only {len(concepts)} apart. Choose a smaller k "
                "or, for classit, a smaller acuity and cutoff."
            )
        best = inner[first_best([sum(c.skill for c in p.children) - p.skill for p in inner])]
        concepts = [concept for concept in concepts if concept is not best] + best.children
    while len(concepts) > k:
        pairs = list(combinations(concepts, 2))
        gains = [tree.skill(a.summary, b.summary) - a.skill - b.skill for a, b in pairs]
        pair = pairs[first_best(gains)]
        concepts = [concept for concept in concepts if concept not in pair] + [tree.merged(*pair)]
    return concepts


def leaves(root: Concept) -> int:
    concepts = [root]
    for concept in concepts:  # the list grows as it is read
        concepts.extend(concept.children)
    return sum(not concept.children for concept in concepts)
