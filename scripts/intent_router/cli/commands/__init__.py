"""Each module here is the command of its name; see `cli.command.Command`."""
