"""Shell scripts, and the Makefiles and Vagrantfiles that hold them. They are read, never run."""
