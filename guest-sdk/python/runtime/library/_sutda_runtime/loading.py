"""Runs the author's top level at the start of a game, and finds the hooks."""

import importlib
import importlib.util
import marshal
import os
import random
import sys
from collections.abc import Callable, Sequence
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType

import _sutda_host

from .plan import Plan

SEED_BYTES = 16
# Of several classes, one with such a name is the entry, and the others are sparring partners.
ENTRY_NAMES = ("Bot", "Player", "Mine", "MyBot", "MyPlayer")

# What may have hooks: the player, or everything that could have been one.
_holders: list[object] = []
_choices: list[str] = []


def start(packed_plan: bytes) -> dict[str, Callable[..., object]]:
    plan = Plan._make(marshal.loads(packed_plan))
    random.seed(int.from_bytes(os.urandom(SEED_BYTES)))
    for variable, value in _sutda_host.environment():
        os.environ[variable] = value
    os.chdir(plan.working_folder)
    sys.path[:0] = plan.search_path
    sys.argv[:] = [plan.code.co_filename]
    if plan.shadowed:
        _prefer_authors(plan.shadowed)
    _stand_in_for_main(plan.name)
    module = _run_main(plan)
    player = module if hasattr(module, plan.move_hook) else _player_in(module, plan.move_hook)
    if player is None:
        _holders.extend([module, *(it for it in vars(module).values() if isinstance(it, type))])
        return {}
    _holders.extend([player, module])
    found = ((it, getattr(player, it, None) or getattr(module, it, None)) for it in plan.hooks)
    return {name: hook for name, hook in found if callable(hook)}


def defines(name: str) -> bool:
    return any(callable(getattr(holder, name, None)) for holder in _holders)


def choice() -> bytes:
    return ". ".join(_choices).encode(errors="replace")


def _prefer_authors(names: list[str]) -> None:
    """Many modules are preloaded or built in here that at home would lose to the author's."""

    class AuthorsFinder:
        def find_spec(
            self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
        ) -> ModuleSpec | None:
            return PathFinder.find_spec(name) if name in names else None

    for loaded in [name for name in sys.modules if name.partition(".")[0] in names]:
        del sys.modules[loaded]
    sys.meta_path.insert(0, AuthorsFinder())


def _stand_in_for_main(name: str) -> None:
    """A pickle that `python bot.py` wrote looks for its classes in `__main__`."""
    vars(sys.modules["__main__"])["__getattr__"] = lambda wanted: getattr(sys.modules[name], wanted)


def _run_main(plan: Plan) -> ModuleType:
    if "." in plan.name:
        return importlib.import_module(plan.name)
    module = sys.modules[plan.name] = ModuleType(plan.name)
    module.__file__ = plan.code.co_filename
    module.__spec__ = importlib.util.spec_from_file_location(plan.name, module.__file__)
    exec(plan.code, vars(module))
    return module


def _player_in(module: ModuleType, hook: str) -> object:
    classes = [it for it in vars(module).values() if isinstance(it, type) and hasattr(it, hook)]
    objects = {name: it for name, it in vars(module).items() if hasattr(type(it), hook)}
    if not classes:
        return _choose_object(objects, hook) if objects else None
    chosen = _choose_class(list(dict.fromkeys(classes)), module, hook)
    made = {name: it for name, it in objects.items() if isinstance(it, chosen)}
    try:
        player = chosen()
    except TypeError as error:
        # A class that takes arguments plays as the object that the author made of it.
        needs_arguments = error.__traceback__ and not error.__traceback__.tb_next
        if needs_arguments and made:
            return _choose_object(made, hook)
        raise
    if made:
        name = list(made)[-1]
        _choices.append(
            f"a new {chosen.__name__}() plays, and not the object {name}; to play that, add "
            f"`{hook} = {name}.{hook}`, and the same for its other hooks"
        )
    return player


def _choose_object(objects: dict[str, object], hook: str) -> object:
    *others, last = objects
    if any(objects[name] is not objects[last] for name in others):
        _choices.append(
            f"{len(objects)} objects have {hook} ({', '.join(objects)}), and {last} plays"
        )
    return objects[last]


def _choose_class(classes: list[type], module: ModuleType, hook: str) -> type:
    named = [it for it in classes if any(vars(module).get(name) is it for name in ENTRY_NAMES)]
    aliased = [it for it in named if it.__name__ not in ENTRY_NAMES]
    # `Bot = Tight` is a choice, unless it only names a base.
    if len(aliased) == 1 and not any(aliased[0] in other.__mro__[1:] for other in named):
        return aliased[0]
    classes = [it for it in classes if not getattr(it, "__abstractmethods__", None)] or classes
    classes = [it for it in classes if it.__module__ == module.__name__] or classes
    if len(classes) == 1:
        return classes[0]
    leaves = [it for it in classes if not any(it in other.__mro__[1:] for other in classes)]
    chosen = ([it for it in leaves if it.__name__ in ENTRY_NAMES] or leaves)[-1]
    names = ", ".join(it.__name__ for it in classes)
    _choices.append(
        f"{len(classes)} classes have {hook} ({names}), and {chosen.__name__} plays; to choose, "
        f"add a line such as `Bot = {classes[0].__name__}`"
    )
    return chosen
