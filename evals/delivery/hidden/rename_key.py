from contextlib import suppress
from importlib import import_module
from pathlib import Path

dotenv = import_module("dotenv")


def written(folder: Path, text: str) -> Path:
    (path := folder / ".env").write_text(text, encoding="utf-8")
    return path


def test_the_key_is_renamed(folder: Path) -> None:
    dotenv.rename_key(path := written(folder, "# a note\nOLD='a b'\nOLDER=OLD\n"), "OLD", "NEW")
    assert dotenv.dotenv_values(path) == {"NEW": "a b", "OLDER": "OLD"}
    assert "# a note\n" in path.read_text(encoding="utf-8")


def test_the_value_is_not_expanded(folder: Path) -> None:
    dotenv.rename_key(path := written(folder, "BASE=/srv\nOLD=${BASE}/data\n"), "OLD", "NEW")
    assert dotenv.dotenv_values(path, interpolate=False) == {"BASE": "/srv", "NEW": "${BASE}/data"}


def test_the_mode_is_kept(folder: Path) -> None:
    (path := written(folder, "OLD=1\n")).chmod(0o640)
    dotenv.rename_key(path, "OLD", "NEW")
    assert path.stat().st_mode & 0o777 == 0o640


def test_a_link_is_not_followed(folder: Path) -> None:
    (link := folder / "link.env").symlink_to(path := written(folder, "OLD=1\n"))
    dotenv.rename_key(link, "OLD", "NEW")
    assert dotenv.dotenv_values(path) == {"OLD": "1"}


def test_a_taken_name_loses_nothing(folder: Path) -> None:
    rename_key = dotenv.rename_key
    with suppress(Exception):  # Raising and returning are both fair ways to refuse.
        rename_key(written(folder, "OLD=1\nNEW=2\n"), "OLD", "NEW")
    assert dotenv.dotenv_values(folder / ".env") == {"OLD": "1", "NEW": "2"}


def test_references_follow_the_key(folder: Path) -> None:
    dotenv.rename_key(path := written(folder, "OLD=1\nOLDER=2\nALL=${OLD}/${OLD:-none}/${OLDER}\n"), "OLD", "NEW")
    assert dotenv.dotenv_values(path) == {"NEW": "1", "OLDER": "2", "ALL": "1/1/2"}
