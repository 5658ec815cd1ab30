"""The command line. A module of this package that defines `command` is a command of that name."""
