"""Connects wit/combo.wit to the author's hook."""

from typing import Any

from sutda_glue_author import Author, as_utf8, refuse
from sutda_host.combo import TurnStart

author = Author(["find_word"], ["find_word"])


class Startup:
    def start(self) -> None:
        author.start()


class Hooks:
    def find_word(self, data: Any) -> str:
        word = author.call("find_word", TurnStart(data.turn, data.time_ms, data.hidden))
        if isinstance(word, str):
            return as_utf8(word)
        refuse(word, "a word is a str of 9 letters from a to z")
        return ""
