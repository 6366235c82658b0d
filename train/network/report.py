"""Shows how training is going."""

from pathlib import Path

from matplotlib.figure import Figure

Table = dict[str, dict[str, float]]


def print_table(title: str, table: Table) -> None:
    print(title)
    for size, measures in table.items():
        figures = "  ".join(f"{name} {value:.4f}" for name, value in measures.items())
        print(f"  {size:>5}  {figures}", flush=True)


def plot(reports: list[tuple[int, Table]], path: Path) -> None:
    """One chart for each measure, with a line for each size."""
    samples, tables = zip(*reports, strict=True)
    names = next(iter(tables[0].values()))
    figure = Figure(figsize=(3.2 * len(names), 3), layout="constrained")
    for column, name in enumerate(names):
        chart = figure.add_subplot(1, len(names), column + 1, title=name, xlabel="samples")
        for size in tables[0]:
            chart.plot(samples, [table[size][name] for table in tables], ".-", label=size)
    figure.axes[0].legend()
    figure.savefig(path)
