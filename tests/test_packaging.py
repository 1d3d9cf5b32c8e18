"""An editable install finds every file, so only a built wheel shows one that is left out."""

import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

ROOT = Path(__file__).parent.parent
PACKAGES = {
    "redash_env": "redash_env",
    "redash_agents": "agents/redash_agents",
    "redash_experiments": "experiments/redash_experiments",
    "redash_configs": "configs",
}


def test_a_wheel_holds_every_module_template_and_config(tmp_path):
    wanted, litter = set(), shutil.ignore_patterns("__pycache__", ".*")
    for package, folder in PACKAGES.items():
        copy = shutil.copytree(ROOT / folder, tmp_path / folder, ignore=litter)
        files = (path for path in copy.rglob("*") if path.is_file())
        wanted |= {f"{package}/{path.relative_to(copy).as_posix()}" for path in files}
    for name in "pyproject.toml", "README.md":
        shutil.copy(ROOT / name, tmp_path)
    build = "from setuptools.build_meta import build_wheel; build_wheel('dist')"
    subprocess.run([sys.executable, "-c", build], cwd=tmp_path, capture_output=True, check=True)

    (wheel,) = tmp_path.glob("dist/*.whl")
    with zipfile.ZipFile(wheel) as archive:
        assert {name for name in archive.namelist() if ".dist-info/" not in name} == wanted
