from tests.cli.conftest import own_folder  # noqa: F401
