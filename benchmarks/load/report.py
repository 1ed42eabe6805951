"""Results as Markdown tables, printed a row at a time."""


def heading(*titles: str) -> None:
    print()
    row(*titles)
    row(*("---" for _ in titles))


def row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)
