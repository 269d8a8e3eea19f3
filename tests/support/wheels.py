"""A folder of small wheels, which pip takes as its only index."""

import zipfile


def write_wheel(folder, name, version, requires=(), files=None, extra="none"):
    """A pure wheel, the same each time, whose package knows its `version`."""
    about = f"{name}-{version}.dist-info"
    metadata = ["Metadata-Version: 2.1", f"Name: {name}", f"Version: {version}"]
    metadata += [f"Provides-Extra: {extra}", *(f"Requires-Dist: {each}" for each in requires)]
    contents = {
        f"{name}/__init__.py": f"version = {version!r}",
        f"{about}/METADATA": "\n".join(metadata) + "\n",
        f"{about}/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
        f"{about}/RECORD": "",
    }
    path = folder / f"{name}-{version}-py3-none-any.whl"
    with zipfile.ZipFile(path, "w") as wheel:
        for member, content in (contents | (files or {})).items():
            wheel.writestr(zipfile.ZipInfo(member), content)
    return path
