"""Say how to install an optional extra."""

from importlib.util import find_spec


def require_extra(extra: str, needed_by: str, *modules: str) -> None:
    for module in modules:
        if find_spec(module) is None:
            raise ModuleNotFoundError(
                f'{needed_by} needs {module}. In the scopa folder, run: pip install ".[{extra}]"',
                name=module,
            )
