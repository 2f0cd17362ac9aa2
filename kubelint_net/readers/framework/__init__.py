"""How files get to readers, and what a reader is handed. No tool is read here."""
