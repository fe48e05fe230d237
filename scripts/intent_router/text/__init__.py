"""A request taken apart: words, paths, symbols, pasted blocks, language."""
