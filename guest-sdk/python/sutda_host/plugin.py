"""A plug-in game. Define this as a function, or as a method of one class.

    act(view: Json) -> Json

The game's rules say what a view and a move hold. A view is plain dicts and lists. A move may also
have tuples, enums and dataclasses, and is never None.
"""

from typing import Any

Json = Any
"""A dict, list, str, int, float, bool or None."""
