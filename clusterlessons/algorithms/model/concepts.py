"""The tree of concepts under COBWEB and CLASSIT, and its four operators.

A record is a row of numbers that begins with 1, and a concept's summary is the sum of its records.
All that differs between the methods is `Skill`: how well a summary predicts its own members.
"""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field

import numpy as np

from ...core.arrays import Floats
from ...core.step import Step

Skill = Callable[[Floats, Floats], float]  # of two summaries joined: size × right guesses for each
TIE = 1e-10  # utilities that differ by less than this share are equal, but for rounding

NOTES = {
    "add": "{row:row} joins the best of {options:# concept} at level {level}: utility {utility}.",
    "create": "{row:row} fits nowhere at level {level}, and founds a concept: utility {utility}.",
    "merge": "For {row:row}, merge the two best concepts at level {level}: utility {utility}.",
    "split": "For {row:row}, split the best concept at level {level} into its children: utility "
    "{utility}. Then decide again.",
    "branch": "{row:row} reaches a leaf that differs from it, so it branches: utility {utility}.",
    "stay": "{row:row} stays where it is, as a further level would have utility {utility}.",
}


@dataclass(eq=False, slots=True)
class Concept:
    summary: Floats
    skill: float
    rows: list[int]  # of every record below it, which are only ever added to
    children: list["Concept"] = field(default_factory=list, repr=False)


Gains = dict[Concept, list[float]]  # for a concept, what each of its children would gain


class ConceptTree:
    def __init__(self, skill: Skill, cutoff: float = 0, reorganize: bool = True) -> None:
        self.skill, self.cutoff, self.reorganize = skill, cutoff, reorganize

    def leaf(self, x: Floats, row: int) -> Concept:
        return Concept(x, self.skill(x, np.zeros(len(x))), [row])

    def insert(self, node: Concept, x: Floats, row: int) -> Iterator[Step]:
        """Send a record down from the root, applying the best operator at each level."""
        alone, level, skill = self.leaf(x, row), 1, self.skill(node.summary, x)
        foreseen: Gains = {}
        while True:
            n, options = len(node.rows) + 1, len(node.children)
            if options:
                scores, hosts, skills = self.weigh(node, x, alone.skill, skill, foreseen)
            else:
                scores = {"branch": utility(node.skill + alone.skill, 2, skill, n)}
            kind = list(scores)[first_best(scores.values())]
            score, made, below = scores[kind], [], None
            if score <= self.cutoff + TIE * skill / n:
                kind, node.children = "stay", []
            elif kind == "branch":
                node.children = made = [Concept(node.summary, node.skill, node.rows[:]), alone]
            elif kind == "create":
                node.children, made = [*node.children, alone], [alone]
            elif kind == "add":
                below = hosts[0]
            elif kind == "merge":
                below = self.merged(*hosts)
                node.children = [c for c in node.children if c not in hosts] + (made := [below])
            else:
                node.children = promoted(node, hosts[0])
            if kind != "split":  # after a split the record is still waiting at this node
                node.summary, node.skill = node.summary + x, skill
                node.rows.append(row)
            changed = {node: (len(node.rows), node.children)}
            for concept in made:
                changed[concept] = len(concept.rows), concept.children
            yield Step(
                kind,
                NOTES[kind],
                scores=scores,
                at=node,
                to=below,
                tree=changed,
                row=row,
                level=level,
                options=options,
                utility=score,
            )
            if below is not None:
                node, skill, level = below, skills[kind], level + 1
            elif kind != "split":
                return

    def weigh(
        self, node: Concept, x: Floats, alone: float, parent: float, foreseen: Gains
    ) -> tuple[dict[str, float], list[Concept], dict[str, float]]:
        """Each operator's utility, the two best hosts, and the skill that x's host would have.

        Every score is for a partition of the same records, with x among them. Weighing a split
        looks one level down, and `foreseen` keeps those gains in case x goes there.
        """
        children, n = node.children, len(node.rows) + 1
        K, total = len(children), sum([child.skill for child in children])
        gains = foreseen.pop(node, None) or self.gains(children, x)
        best = first_best(gains)
        second = first_best([*gains[:best], -np.inf, *gains[best + 1 :]])
        a, b = children[best], children[second]
        skills = {"add": a.skill + gains[best]}
        scores = {
            "add": utility(total + gains[best], K, parent, n),
            "create": utility(total + alone, K + 1, parent, n),
        }
        if self.reorganize and K > 2:
            skills["merge"] = self.skill(a.summary + b.summary, x)
            scores["merge"] = utility(total - a.skill - b.skill + skills["merge"], K - 1, parent, n)
        if self.reorganize and a.children:
            foreseen[a] = self.gains(a.children, x)
            gain = max(gains[second], *foreseen[a])
            opened = total - a.skill + sum([child.skill for child in a.children])
            scores["split"] = utility(opened + gain, K - 1 + len(a.children), parent, n)
        return scores, [a, b], skills

    def gains(self, hosts: list[Concept], x: Floats) -> list[float]:
        """How much each host's skill would rise if it took x."""
        return [self.skill(host.summary, x) - host.skill for host in hosts]

    def merged(self, a: Concept, b: Concept) -> Concept:
        skill = self.skill(a.summary, b.summary)
        return Concept(a.summary + b.summary, skill, a.rows + b.rows, [a, b])


def utility(children: float, K: int, parent: float, n: float) -> float:
    """Category utility: the right guesses that K children add to their parent's, per child."""
    gain = children - parent
    return gain / (n * K) if abs(gain) > TIE * parent else 0.0


def promoted(node: Concept, child: Concept) -> list[Concept]:
    return [new for old in node.children for new in (old.children if old is child else [old])]


def first_best(scores: Collection[float]) -> int:
    """The place of the highest score. Those that differ only by rounding count as tied."""
    top = max(scores)
    enough = top - 1e-9 * abs(top)
    for place, score in enumerate(scores):
        if score >= enough:
            return place
    raise AssertionError("A score is not a number.")
