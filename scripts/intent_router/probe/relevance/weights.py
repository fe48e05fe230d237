"""What each signal is worth."""

from intent_router.probe.indexing.file_kinds import Kind

# Fitted on the locate benchmark: see `evals/benchmarks/locate.py --fit`.
WEIGHTS = {
    "text": 0.56,
    "title": 0.5,
    "coverage": 0.67,
    "name": 0.4,
    "whole_name": 0.79,
    "folder": 0.98,
    "scope": 1.8,
    "title_symbol": 0.4,
    "symbol": 0.78,
    "trace": 1.2,
    "named": 2.57,
    "history": 1.54,
    "recent": 0.56,
    "passage": 1.46,
    "exact_symbol": 0.86,
    "definition": 0.79,
    "word_pairs": 0.96,
    "traced_function": 1.21,
    "defines": 2.75,
    "quotation": 1.5,
    "imported": 0.52,
    "changed_together": 0.79,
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
