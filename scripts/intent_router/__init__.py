"""Intent Router: the model judges; this code keeps the books."""

import sys
from importlib.machinery import ModuleSpec

__version__ = "0.2.0"


class _OldPathFinder:
    """Python asks this last, so `moved` is loaded only for a module that is not there."""

    @staticmethod
    def find_spec(name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if not name.startswith("intent_router."):
            return None
        from intent_router.moved import spec_of

        return spec_of(name)


sys.meta_path.append(_OldPathFinder)
