"""Makes a town for given or invented people, and grows one."""
