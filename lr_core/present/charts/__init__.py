"""Plotly figures, written as plain JSON: building `go.Figure`s costs more than drawing them."""
