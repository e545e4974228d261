import pytest

from lr_core.reading import read_table


@pytest.fixture
def read():
    """Reads lines of text as a file."""

    def read_lines(*lines, **options):
        return read_table("\n".join(lines).encode() + b"\n", **options)

    return read_lines


@pytest.fixture
def column(read):
    """Reads cells as the second column of a comma-separated file, and gives the Table."""

    def read_cells(cells, name="v", **options):
        rows = [f'{number},"{cell}"' for number, cell in enumerate(cells, start=1)]
        return read(f'n,"{name}"', *rows, **options)

    return read_cells


@pytest.fixture
def contents():
    """A Table's columns as lists, with None for a gap."""

    def as_lists(table):
        frame = table.frame.astype(object)
        return frame.where(frame.notna(), None).to_dict("list")

    return as_lists
