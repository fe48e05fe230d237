import pytest

from installing import with_python


@pytest.fixture(autouse=True)
def _python_and_cache(home, monkeypatch, tmp_path):
    """The `python3` on PATH has the packages, so nothing is downloaded; and the home holds only what we install."""
    monkeypatch.setenv("PATH", with_python())
    monkeypatch.setenv("INTENT_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.delenv("COPILOT_HOME", raising=False)
    monkeypatch.delenv("GEMINI_CLI_HOME", raising=False)
