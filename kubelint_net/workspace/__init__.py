"""The only code that reads the disk: finds projects, lists their files and decodes them."""
