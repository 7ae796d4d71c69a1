"""Opening and writing files: scenarios, and the networks of other tools. One module a format."""

from explainaway.formats.opening import load, read_network
from explainaway.formats.saving import convert, write_network

__all__ = ["convert", "load", "read_network", "write_network"]
