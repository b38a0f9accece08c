"""A scenario as a PDF to print. Import `document` late, since ReportLab is slow to load."""
