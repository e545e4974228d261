"""Notes and reasons about the steps that prepare a table."""

from lr_core.table.phrases import Phrase


class StepNote(Phrase):
    SUMMARISED = "{before} became {after:,}, numbered afresh."
    GAPS_PASSED_OVER = "The {how}s pass over cells with no value in {columns}."
    UNSETTLED_LEFT_OUT = "The summary leaves out {columns}, which can be read two ways."
    JOINED = "{matched:,} of {all} matched {file}{by}, which gave {columns}."
    NOT_JOINED = "{n} of {file} matched none here."
    JOINED_IN_PART = (
        "{file} covers only part of {example}, so the {how} in {columns} is of that part."
    )
    JOINED_ROWS_DIFFER = "There is no value in {columns} where the matching rows of {file} differ."
    UNSETTLED_NOT_JOINED = "The join leaves out {columns} of {file}, which can be read two ways."
    IN_FILE = "In {second_file}: "
    LOOKS_BACK = "{columns} looks back {span}, and is blank where that has no row."
    LOOKS_BACK_BY_ROWS = "{columns} looks back {span} in time, as the times keep no regular beat."


class StepReason(Phrase):
    FILTERED = "Filtered out ({step})"
    BY_HAND = "Left out by you"
    BLANK = "is blank"
    NOTHING_EARLIER = "has no earlier row to go by"
    NO_MATCH = "has no match in {file}"
    DIVISION_BY_ZERO = "comes from a division by zero"
