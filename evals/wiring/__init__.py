"""Drive a real harness without a real model. That proves the wiring, never that a model follows a skill."""
