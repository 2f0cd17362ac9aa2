"""The tools that build a cluster. Each of their configs starts one."""
