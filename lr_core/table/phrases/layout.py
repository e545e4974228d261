"""What is said about the table's header and rows."""

from lr_core.table.phrases import Phrase


class LayoutNote(Phrase):
    LEFT_OUT = "Left out {rows}: it {reason}."
    LEFT_OUT_SEVERAL = "Left out {rows}: each {reason}."
    UNWORDED = "{text}"
