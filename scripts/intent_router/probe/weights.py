"""What each signal is worth."""

from intent_router.probe.kinds import Kind

# Printed by `evals/benchmarks/locate.py --fit`.
WEIGHTS = {
    "text": 0.8,
    "title": 0.4,
    "coverage": 1.5,
    "name": 0.4,
    "whole_name": 0.6,
    "folder": 0.6,
    "scope": 2.1,
    "title_symbol": 0.3,
    "symbol": 0.2,
    "trace": 1.2,
    "named": 1.4,
    "history": 1.1,
    "recent": 0.7,
    "passage": 1.9,
    "exact_symbol": 1.2,
    "definition_words": 0.9,
    "traced_function": 0.6,
    "defines": 1.1,
    "quotation": 0.9,
    "neighbours": 1.0,
}

# The tables below are set, not fitted.
SHORTLIST_WEIGHTS = {
    "text": 3.0,
    "title": 1.0,
    "coverage": 2.0,
    "name": 0.5,
    "whole_name": 0.5,
    "folder": 0.7,
    "scope": 2.0,
    "title_symbol": 1.0,
    "symbol": 1.5,
    "trace": 3.0,
    "named": 4.0,
    "history": 1.0,
    "recent": 1.5,
}

# The benchmarks only ever ask for source, so a fit would hide everything else.
KIND_FACTORS: dict[Kind, float] = {"source": 1.0, "config": 0.7, "doc": 0.65, "data": 0.65, "example": 0.6, "test": 0.5}
