"""Telling Blow. The commands and file formats are public; of the Python names, only these."""

__version__ = "0.2.0"
__all__ = ["__version__"]
