"""A sheet as a PDF. `drawing.py` starts `typesetter.py`, which has Typst fill in the layout `sheet.typ`."""
