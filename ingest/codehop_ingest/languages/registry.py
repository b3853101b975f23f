"""Which files belong to each language. Finding files needs only this, and imports no front end."""

from typing import NamedTuple

JAVASCRIPT = (".js", ".jsx", ".mjs", ".cjs")
TYPESCRIPT = (".ts", ".tsx", ".mts", ".cts")
JAVA_BUILDS = ("pom.xml", "build.gradle", "build.gradle.kts")
CSHARP_BUILDS = ("*.csproj", "Directory.Build.props", "Directory.Build.targets")
C_SOURCES = (".c", ".cc", ".cpp", ".cxx", ".c++")
C_HEADERS = (".h", ".hh", ".hpp", ".hxx", ".h++", ".inl", ".ipp", ".tpp", ".tcc")
C_BUILDS = ("CMakeLists.txt", "meson.build", "Makefile", "Makefile.am", "BUILD", "BUILD.bazel")
COMPILE_COMMANDS = "compile_commands.json"


class Files(NamedTuple):
    extensions: tuple[str, ...]
    manifests: tuple[str, ...] = ()
    """Patterns for the names of the files that say how it is built and what it needs."""
    generated_manifests: tuple[str, ...] = ()
    """Patterns for the paths at which a build leaves a manifest. These are read even if ignored."""


REGISTRY = {
    "python": Files(
        (".py", ".pyi", ".pyw"),
        ("pyproject.toml", "setup.cfg", "setup.py", "pytest.ini", "tox.ini", "*requirements*.txt"),
    ),
    "typescript": Files(
        (*TYPESCRIPT, *JAVASCRIPT),
        (
            "package.json",
            "*tsconfig*.json",
            "jsconfig*.json",
            "base.json",
            "lerna.json",
            "pnpm-workspace.yaml",
        ),
    ),
    "go": Files((".go",), ("go.mod", "go.work")),
    "java": Files((".java",), (*JAVA_BUILDS, "*.versions.toml")),
    "rust": Files((".rs",), ("Cargo.toml",)),
    "csharp": Files((".cs",), CSHARP_BUILDS),
    "c": Files(
        (*C_SOURCES, *C_HEADERS),
        (COMPILE_COMMANDS, *C_BUILDS),
        tuple(folder + COMPILE_COMMANDS for folder in ("", "*/", "build/*/", "out/*/*/")),
    ),
}
"""By the name of the package beside this file whose `LANGUAGE` reads them."""
