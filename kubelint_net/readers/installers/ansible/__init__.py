"""Ansible inventories and their variables, judged as the installer's profile says."""
