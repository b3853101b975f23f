"""Which files belong to each language. Finding files needs only this, and imports no front end."""

import os
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import NamedTuple

JAVASCRIPT = (".js", ".jsx", ".mjs", ".cjs")
TYPESCRIPT = (".ts", ".tsx", ".mts", ".cts")
COMPONENTS = (".vue", ".svelte", ".astro")
NOTEBOOK = ".ipynb"
RAZOR = (".razor", ".cshtml")
BUNDLER_SETTINGS = (
    *(
        f"{tool}.*{ending}"
        for tool in ("vite", "vitest", "jest", "babel", "rollup", "rspack", "rsbuild", "craco")
        for ending in ("js", "ts", "json")
    ),
    *(f"{tool}.config.*" for tool in ("svelte", "nuxt", "vue", "astro", "next", "electron.vite")),
    "*webpack*.[jt]s",
    "*webpack*.[cm][jt]s",
    "jest-*.json",
    "quasar.conf*",
    ".babelrc*",
)
JAVA_BUILDS = ("pom.xml", "build.gradle", "build.gradle.kts")
CSHARP_BUILDS = ("*.csproj", "Directory.Build.props", "Directory.Build.targets")
C_SOURCES = (".c", ".cc", ".cpp", ".cxx", ".c++", ".cu")
C_HEADERS = (".h", ".hh", ".hpp", ".hxx", ".h++", ".inl", ".ipp", ".tpp", ".tcc", ".cuh")
C_BUILDS = ("CMakeLists.txt", "meson.build", "Makefile", "Makefile.am", "BUILD", "BUILD.bazel")
COMPILE_COMMANDS = "compile_commands.json"
_PYTHON_ENVIRONMENTS = (".nox", ".tox", ".venv", "__pypackages__")


class Files(NamedTuple):
    """The files and folders of one language, and those that its tools leave behind."""

    extensions: tuple[str, ...]
    manifests: tuple[str, ...] = ()
    """Patterns for the names of the files that say how it is built and what it needs."""
    generated_manifests: tuple[str, ...] = ()
    """Patterns for the paths at which a build leaves a manifest. These are read even if ignored."""
    artifacts: tuple[str, ...] = ()
    """Extensions of the files that its tools write, which name no symbol."""
    dependency_folders: tuple[str, ...] = ()
    """Names of the folders that its package managers fill."""
    cache_folders: tuple[str, ...] = ()
    markers: Mapping[str, str] = {}
    """What a folder is, by the name of an entry that a tool put in it."""
    is_build_folder: Callable[[Path], bool] = lambda folder: False
    formats: tuple[str, ...] = ()
    """Extensions of other formats that hold its code. Its package has them in `FORMATS`."""
    locks: tuple[str, ...] = ()
    """Patterns for the names of the unread files that pin its dependencies or its tools."""


def _is_c_build(folder: Path) -> bool:
    # A build among the sources leaves its cache beside CMakeLists.txt.
    by_cmake = os.path.lexists(folder / "CMakeCache.txt") or folder.name == "CMakeFiles"
    by_meson = os.path.lexists(folder / "meson-private")
    return by_meson or (by_cmake and not os.path.lexists(folder / "CMakeLists.txt"))


def _is_csharp_build(folder: Path) -> bool:
    return folder.name in ("bin", "obj") and any(folder.parent.glob("*.csproj"))


REGISTRY = {
    "python": Files(
        (".py", ".pyi", ".pyw"),
        (
            "pyproject.toml",
            "setup.cfg",
            "setup.py",
            "pytest.ini",
            "tox.ini",
            "*requirements*.txt",
            ".pytest.ini",
            "pytest.toml",
        ),
        artifacts=(".pyc",),
        dependency_folders=(*_PYTHON_ENVIRONMENTS, ".eggs", "dist-packages", "site-packages"),
        cache_folders=("__pycache__",),
        markers=dict.fromkeys(("pyvenv.cfg", "conda-meta"), "virtual environment"),
        formats=(NOTEBOOK,),
        locks=("Pipfile", "*requirements*.in", "constraints*.txt", ".python-version"),
    ),
    "typescript": Files(
        (*TYPESCRIPT, ".prisma", *JAVASCRIPT),
        (
            "package.json",
            "*tsconfig*.json",
            "jsconfig*.json",
            "base.json",
            "lerna.json",
            ".mocharc*",
            "playwright.config.*",
            "pnpm-workspace.yaml",
            *BUNDLER_SETTINGS,
        ),
        dependency_folders=(".yarn", "bower_components", "jspm_packages", "node_modules"),
        formats=COMPONENTS,
        locks=("*-lock.json", "*-lock.yaml", "npm-shrinkwrap.json", "bun.lockb", ".nvmrc"),
    ),
    "go": Files((".go",), ("go.mod", "go.work"), artifacts=(".sum",), locks=("go*.sum",)),
    "java": Files(
        (".java",),
        (*JAVA_BUILDS, "*.versions.toml"),
        artifacts=(".class", ".jar"),
        locks=("*.gradle", "gradle.properties", "*.lockfile"),
    ),
    "rust": Files((".rs",), ("Cargo.toml",), locks=("rust-toolchain*",)),
    "csharp": Files(
        (".cs",),
        CSHARP_BUILDS,
        is_build_folder=_is_csharp_build,
        formats=RAZOR,
        locks=("*.lock.json", "Directory.Packages.props", "global.json", "*.sln"),
    ),
    "c": Files(
        (*C_SOURCES, *C_HEADERS),
        (COMPILE_COMMANDS, *C_BUILDS),
        tuple(folder + COMPILE_COMMANDS for folder in ("", "*/", "build/*/", "out/*/*/")),
        dependency_folders=("vcpkg_installed",),
        is_build_folder=_is_c_build,
    ),
}
"""By the name of the package beside this file whose `LANGUAGE` reads them."""
