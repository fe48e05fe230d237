"""What each signal is worth."""

from intent_router.probe.indexing.file_kinds import Kind

# Fitted on the locate benchmark: see `evals/benchmarks/locate.py --fit`.
WEIGHTS = {
    "text": 0.5,
    "title": 0.7,
    "coverage": 1.12,
    "name": 0.4,
    "whole_name": 0.41,
    "folder": 0.92,
    "scope": 1.54,
    "title_symbol": 0.09,
    "symbol": 0.7,
    "trace": 1.2,
    "named": 1.4,
    "history": 1.1,
    "recent": 0.2,
    "passage": 1.87,
    "exact_symbol": 0.87,
    "definition_words": 1.0,
    "traced_function": 1.02,
    "defines": 1.35,
    "quotation": 1.57,
    "neighbours": 0.81,
    "imported": 0.36,
    "changed_together": 0.46,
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
