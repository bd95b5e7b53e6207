"""Turning a generator of steps into a method that can be called, stepped through or played."""

import functools
import inspect
from collections.abc import Callable, Generator, Iterable, Iterator
from dataclasses import dataclass
from typing import Any, Generic, ParamSpec, TypeAlias, TypeVar, overload

from .clustering import Clustering
from .garbage import collector_paused
from .options import flag, within_memory
from .points import row_names
from .step import Step
from .words import suggestion

P = ParamSpec("P")
Result = TypeVar("Result")
Steps: TypeAlias = Generator[Step, None, Clustering]

registry: dict[str, "Method[..., Clustering]"] = {}

# Learners arrive from scikit-learn with its names in their fingers.
OUR_NAME_FOR = {
    "n_clusters": "k",
    "n_components": "k",
    "n_init": "restarts",
    "random_state": "seed",
    "min_samples": "min_pts",
    "n_neighbors": "neighbors",
}


@dataclass(eq=False)
class Run:
    """One finished call: its data, its other arguments, every step, and the result."""

    method: "Method[..., Any]"
    X: Any
    options: dict[str, Any]
    steps: list[Step]
    result: Any

    def changed(self, changes: dict[str, Any]) -> "Run":
        """The run with other arguments. For another k, a hierarchy is only cut again."""
        options = self.options | changes
        X = options.pop("X", self.X)
        if list(changes) != ["k"] or self.method.recut is None:
            return self.method.run(X, **options)
        last: list[Step] = []
        result = finish(self.method.recut(changes["k"], **self.result.facts), keep=last)
        self.method.stamp(result, X, options)
        return Run(self.method, X, options, [*self.steps[:-1], *_with_names(last, X)], result)


class Method(Generic[P, Result]):
    """Call it for the result, `.steps` for the story, or `.run` for both."""

    # If k decides only the last step: that step, as a function of k and the result's facts.
    recut: Callable[..., Steps] | None = None

    def __init__(self, generator: Callable[P, Generator[Step, None, Result]], scene: str) -> None:
        functools.update_wrapper(self, generator)
        self.generator, self.name, self.scene = generator, generator.__name__, scene
        self.__signature__ = inspect.signature(generator).replace(
            return_annotation=inspect.Signature.empty
        )

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> Result:
        return finish(self._start(*self._bind(args, kwargs)))

    def steps(self, *args: P.args, **kwargs: P.kwargs) -> Iterator[Step]:
        """The method's steps, one at a time."""
        X, options = self._bind(args, kwargs)
        return _with_names(self._start(X, options), X)

    def run(self, *args: P.args, **kwargs: P.kwargs) -> Run:
        """All the steps together with the result."""
        X, options = self._bind(args, kwargs)
        steps: list[Step] = []
        with collector_paused():
            result = finish(self._start(X, options), keep=steps)
        return Run(self, X, options, list(_with_names(steps, X)), result)

    def _bind(self, args: tuple[Any, ...], kwargs: dict[str, Any]) -> tuple[Any, dict[str, Any]]:
        parameters = self.__signature__.parameters
        passed_on = [name for name, p in parameters.items() if p.kind is p.VAR_KEYWORD]
        for name in () if passed_on else kwargs.keys() - parameters.keys():
            advice = suggestion(OUR_NAME_FOR.get(name, name), list(parameters)[1:])
            raise ValueError(f"{self.name} has no option {name!r}. {advice}")
        try:
            bound = self.__signature__.bind(*args, **kwargs)
        except TypeError as error:
            example = f"{self.name}(X, k=3)" if "k" in parameters else f"{self.name}(X)"
            raise ValueError(f"{self.name}: {error}. Call it like this: {example}") from None
        for name, value in bound.arguments.items():
            if parameters[name].annotation is bool and _is_ours(self):
                flag(name, value)
        bound.apply_defaults()
        for name in passed_on:
            bound.arguments.update(bound.arguments.pop(name))
        (_, X), *options = bound.arguments.items()
        return X, dict(options)

    def _start(self, X: Any, options: dict[str, Any]) -> Generator[Step, None, Result]:
        generator: Callable[..., Generator[Step, None, Result]] = self.generator
        with within_memory(self.name):
            result = yield from generator(X, **options)
        if isinstance(result, Clustering):
            self.stamp(result, X, options)
        return result

    def stamp(self, result: Clustering, X: Any, options: dict[str, Any]) -> None:
        """Let a result say how it was made."""
        result.method, result.options, result.row_names = self.name, options, row_names(X)

    def __reduce__(self) -> str:
        return self.name  # pickled and copied by name, like the function it replaces

    def __repr__(self) -> str:
        return f"<method {self.name}({', '.join(self.__signature__.parameters)})>"


def finish(steps: Generator[Step, None, Result], keep: list[Step] | None = None) -> Result:
    """Run a generator of steps to its end, and give what it returns."""
    try:
        while True:
            step = next(steps)
            if keep is not None:
                keep.append(step)
    except StopIteration as end:
        return end.value


def _with_names(steps: Iterable[Step], X: Any) -> Iterator[Step]:
    names = row_names(X)
    for step in steps:
        step.row_names = names
        yield step


def narrated(
    scene: str,
) -> Callable[[Callable[P, Generator[Step, None, Result]]], Method[P, Result]]:
    """Like `@method`, for a procedure that has steps but is no clustering, such as Hopkins."""
    return lambda generator: Method(generator, scene)


@overload
def method(generator: Callable[P, Steps], /) -> Method[P, Clustering]: ...
@overload
def method(*, scene: str) -> Callable[[Callable[P, Steps]], Method[P, Clustering]]: ...
def method(generator: Any = None, /, *, scene: str = "labels") -> Any:
    """Make a clustering method of a generator that yields `Step`s and returns a `Clustering`.

    `scene` names the module in `views/scenes` that draws its steps.
    """
    if generator is None:
        return functools.partial(method, scene=scene)
    if not inspect.isgeneratorfunction(generator):
        raise ValueError(f"{generator.__name__} must yield at least one Step to be a method.")
    made = Method(generator, scene)
    # A learner's own "kmeans" works, but does not take the course's place in the catalog.
    if _is_ours(made) or not _is_ours(registry.get(made.name)):
        registry[made.name] = made
    return made


def _is_ours(candidate: object) -> bool:
    return getattr(candidate, "__module__", "").startswith("clusterlessons.")
