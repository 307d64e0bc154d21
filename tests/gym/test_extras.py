import importlib
import sys

import pytest


@pytest.mark.parametrize(
    ("missing", "module", "extra"),
    [("gymnasium", "nightcap_gym", "gym"), ("stable_baselines3", "nightcap_gym.sb3", "train")],
)
def test_a_plain_install_is_told_which_extra_it_lacks(monkeypatch, missing, module, extra):
    monkeypatch.setitem(sys.modules, missing, None)
    monkeypatch.delitem(sys.modules, module, raising=False)
    with pytest.raises(ModuleNotFoundError, match=f"`{extra}` extra"):
        importlib.import_module(module)
