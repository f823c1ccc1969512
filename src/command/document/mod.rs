//! An answer as tables and charts, for the terminal, a page or a spreadsheet.
