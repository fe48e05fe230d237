"""A contract's file: its versions, reading and writing."""
