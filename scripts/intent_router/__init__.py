"""Intent Router: the model judges; this code keeps the books."""

__version__ = "0.1.0"
