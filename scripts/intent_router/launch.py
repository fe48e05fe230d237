"""The entry point: make the dependencies importable, then run the command."""

import sys


def main() -> int:
    from intent_router.errors import IntentError
    from intent_router.workspace import dependencies

    try:
        dependencies.provide()
    except IntentError as error:
        print(error, file=sys.stderr)
        if "--json" in sys.argv:
            import json

            print(json.dumps({"problems": [problem._asdict() for problem in error.problems]}))
        return error.exit_code

    from intent_router.cli.main import run

    return run(sys.argv[1:])
