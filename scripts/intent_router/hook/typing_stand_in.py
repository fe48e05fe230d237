"""The little of `typing` that the hook's modules use while they load.

Importing the real module and building thirty named tuples with it would add a fifth to the hook's time.
`hook.entry` lends this one under that name for a single import; commands and type checkers get the real one.
"""

import sys
from collections.abc import Iterable
from operator import itemgetter

Any = object


class _Generic:
    def __class_getitem__(cls, _: object) -> type:
        return object


IO = Literal = _Generic


class NamedTuple(tuple[object, ...]):
    _fields: tuple[str, ...]
    _field_defaults: dict[str, object]

    def __init_subclass__(cls) -> None:
        cls._fields = tuple(cls.__annotations__)
        cls._field_defaults = {name: vars(cls)[name] for name in cls._fields if name in vars(cls)}
        for at, name in enumerate(cls._fields):
            setattr(cls, name, property(itemgetter(at)))

    def __new__(cls, *values: object, **named: object) -> "NamedTuple":
        rest = map((cls._field_defaults | named).__getitem__, cls._fields[len(values) :])
        return tuple.__new__(cls, (*values, *rest))

    @classmethod
    def _make(cls, values: Iterable[object]) -> "NamedTuple":
        return tuple.__new__(cls, values)

    def _asdict(self) -> dict[str, object]:
        return dict(zip(self._fields, self, strict=True))

    def _replace(self, **changes: object) -> "NamedTuple":
        return self._make((self._asdict() | changes).values())


def __getattr__(name: str) -> object:
    """Any other name is the real module's, so a new import makes the hook slower and never wrong."""
    if name.startswith("__"):
        raise AttributeError(name)
    if sys.modules.get("typing") is sys.modules[__name__]:
        del sys.modules["typing"]
    return getattr(__import__("typing"), name)
