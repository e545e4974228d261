"""A note about some columns, which can be said again about only those that matter."""

from collections.abc import Container, Mapping
from typing import Self

from lr_core.wording import listing


class ColumnNote(str):
    """`sentence` names "{columns}", and may quote an "{example}": a cell of the first of them."""

    sentence: str
    examples: Mapping[str, str]

    def __new__(cls, sentence: str, examples: Mapping[str, str]) -> Self:
        names = listing((f"“{name}”" for name in examples), most=4)
        example = next(iter(examples.values()))
        note = super().__new__(cls, sentence.format(columns=names, example=example))
        note.sentence, note.examples = sentence, examples
        return note

    def __reduce__(self) -> tuple[type, tuple[str, Mapping[str, str]]]:
        return ColumnNote, (self.sentence, self.examples)

    def about(self, columns: Container[str]) -> "ColumnNote | None":
        kept = {name: example for name, example in self.examples.items() if name in columns}
        return ColumnNote(self.sentence, kept) if kept else None
