"""Results as sentences, equations, charts and files."""

from lr_core.present.exports.cell_formula import formula_inputs, spreadsheet_formula
from lr_core.present.exports.csv_file import results_csv, table_csv
from lr_core.present.exports.paper import paper_sentence
from lr_core.present.exports.report import report_html
from lr_core.present.exports.script import python_lines
from lr_core.present.exports.workbook_file import workbook
from lr_core.present.formula import equation

__all__ = [
    "equation",
    "formula_inputs",
    "paper_sentence",
    "python_lines",
    "report_html",
    "results_csv",
    "spreadsheet_formula",
    "table_csv",
    "workbook",
]
