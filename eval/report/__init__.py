"""Tournament results to pass on: one self-contained web page, and a table for spreadsheets."""

from gamenight.eval.report.page import report_html
from gamenight.eval.report.spreadsheet import standings_csv

__all__ = ["report_html", "standings_csv"]
