"""Print the dependencies, and those of the extras named, each at its lowest allowed version."""

import sys
import tomllib
from pathlib import Path

project = tomllib.loads(Path("pyproject.toml").read_text("utf-8"))["project"]
requirements = list(project["dependencies"])
for extra in sys.argv[1:]:
    requirements += project["optional-dependencies"][extra]
for requirement in dict.fromkeys(requirements):
    if not requirement.startswith("scopa["):
        name, lowest = requirement.split(">=")
        print(f"{name}=={lowest.partition(',')[0]}")
