"""Prints the folder under PREFIX in which this Python looks for modules: python-folder.py PREFIX

If it looks in none, this is the one that a Python installed under PREFIX would use.
"""
import site
import sys
from pathlib import Path

prefix = Path(sys.argv[1]).absolute()
usual = prefix / "lib" / "python{}.{}".format(*sys.version_info) / "site-packages"
searched = map(Path, [*site.getsitepackages(), site.getusersitepackages()])
print(next((folder for folder in searched if prefix / "lib" in folder.parents), usual)
      .relative_to(prefix))
