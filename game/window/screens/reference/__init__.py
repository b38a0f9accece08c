"""The reference's pages, written from the records. `shelves` lists them, and `sheet` draws one."""
