"""The technologies that a request can name, and those that a project is built with."""
