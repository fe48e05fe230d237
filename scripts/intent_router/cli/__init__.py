"""The command line: one file per command in `commands/`, text or JSON out."""
