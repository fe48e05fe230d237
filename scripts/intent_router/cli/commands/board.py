"""Write the contracts and their plans as one HTML page that needs no network."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from intent_router.bootstrap.folders import cache_dir
from intent_router.cli.board.attention import waiting
from intent_router.cli.board.contract_cards import gather
from intent_router.cli.board.page import page
from intent_router.cli.command import Result
from intent_router.workspace.writes import write_atomically


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--out", metavar="FILE", type=Path, help="where to write it (default: the cache folder)")


def run(args: Namespace) -> Result:
    cards, problems = gather(args.root)
    out: Path = args.cwd / args.out if args.out else cache_dir() / "boards" / f"{args.root.name}.html"
    out.parent.mkdir(parents=True, exist_ok=True)
    html = page(args.root, cards, problems)
    write_atomically(out.resolve(), html.encode("utf-8", "replace").decode())
    counts = {
        "contracts": len(cards),
        "plans": sum(card.plan_state is not None for card in cards),
        "waiting": sum(len(list(waiting(card))) for card in cards),
    }
    lines = [f"Wrote {out} ({', '.join(f'{name}: {count}' for name, count in counts.items())})"]
    lines += [*(f"unreadable: {problem}" for problem in problems), "Next: open it in a browser."]
    return Result(
        {"out": str(out), **counts, "problems": [problem._asdict() for problem in problems]}, "\n".join(lines)
    )
