"""Data: was my file read correctly?"""

import streamlit as st

from lr_core.wording import count
from pages.parts import data_table, export, receipt, step_forms
from pages.server import state
from pages.widgets import views

table = state.workspace().table
size = f"{count(len(table.frame), 'row')} and {count(len(table.frame.columns), 'column')}"
with views.heading(f"{table.name}: {size}"):
    export.for_data()

receipt.draw_notes(table)
views.section("Change how the file is read", receipt.draw_settings)
views.section("Filter, summarise, join or add a column", step_forms.draw_forms)
step_forms.draw_steps()
data_table.draw_cells(table)
columns, left_out = st.columns(2, gap="medium")
with columns:
    data_table.draw_columns(table)
with left_out:
    data_table.draw_left_out(table)
