"""The figure builder: a warband's members, with each one's appearance and its build or class."""
