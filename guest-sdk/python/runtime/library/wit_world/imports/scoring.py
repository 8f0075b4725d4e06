"""`scoring` of wit/combo.wit."""

from _sutda_host import score

__all__ = ["score"]
