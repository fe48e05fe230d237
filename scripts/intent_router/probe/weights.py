"""What each signal is worth. `evals/benchmarks/locate.py --fit` prints the first table."""

from intent_router.probe.kinds import Kind

WEIGHTS = {
    "title": 2.0,
    "text": 3.0,
    "title_name": 1.5,
    "text_name": 1.0,
    "title_folder": 0.5,
    "text_folder": 0.5,
    "title_symbol": 1.0,
    "symbol": 1.0,
    "title_word": 0.3,
    "named": 4.0,
    "module": 1.5,
    "trace": 2.5,
    "title_passage": 1.5,
    "passage": 2.0,
    "churn": 1.0,
    "recent": 0.5,
    "size": 0.5,
    "history": 1.0,
}

# Set, not fitted: the benchmarks only ever ask for source, and a fit would hide everything else.
KIND_FACTORS: dict[Kind, float] = {"source": 1.0, "config": 0.65, "example": 0.6, "doc": 0.6, "data": 0.6, "test": 0.55}
