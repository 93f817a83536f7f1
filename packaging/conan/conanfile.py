"""The Conan 2 recipe. It packages the checkout that holds it: conan create packaging/conan -s compiler.cppstd=20"""

import os
import re

from conan import ConanFile
from conan.tools.build import check_min_cppstd
from conan.tools.cmake import CMake, CMakeDeps, CMakeToolchain, cmake_layout
from conan.tools.files import copy, load, rmdir

required_conan_version = ">=2.0"

# What each compiled component requires.
COMPONENTS = {
    "io": [
        "pugixml/[>=1.13 <2]",
        "nlohmann_json/[>=3.11 <4]",
        "yaml-cpp/[>=0.7 <1]",
        "tinyobjloader/2.0.0-rc10",
        "libspng/[>=0.7 <1]",
        "libjpeg/[>=9e]",
        "zlib/[>=1.2.11 <2]",
        "zstd/[>=1.5 <2]",
    ],
    "recast": ["recastnavigation/[>=1.5 <2]"],
}


class LodestarConan(ConanFile):
    name = "lodestar"
    description = "Header-only C++20 pathfinding"
    license = "MIT"
    topics = ("pathfinding", "a-star", "navmesh", "header-only")
    settings = "os", "arch", "compiler", "build_type"
    options = {"with_io": [True, False], "with_recast": [True, False]}
    default_options = {"with_io": False, "with_recast": False}

    @property
    def _checkout(self):
        return os.path.join(self.recipe_folder, "..", "..")

    @property
    def _components(self):
        return [name for name in COMPONENTS if self.options.get_safe(f"with_{name}")]

    def set_version(self):
        text = load(self, os.path.join(self._checkout, "CMakeLists.txt"))
        self.version = re.search(r"project\(lodestar VERSION (\S+)", text)[1]

    def export_sources(self):
        for name in ("CMakeLists.txt", "LICENSE", "CHANGELOG.md"):
            copy(self, name, self._checkout, self.export_sources_folder, excludes="*/*")
        for folder in ("cmake", "debugger", "examples", "include", "src"):
            copy(self, "*", os.path.join(self._checkout, folder), os.path.join(self.export_sources_folder, folder))

    def configure(self):
        self.package_type = "static-library" if self._components else "header-library"

    def layout(self):
        cmake_layout(self)

    def requirements(self):
        for component in self._components:
            for reference in COMPONENTS[component]:
                self.requires(reference)

    def package_id(self):
        if not (self.info.options.with_io or self.info.options.with_recast):
            self.info.clear()

    def validate(self):
        check_min_cppstd(self, 20)

    def generate(self):
        toolchain = CMakeToolchain(self)
        toolchain.cache_variables["BUILD_TESTING"] = False
        toolchain.cache_variables["FETCHCONTENT_FULLY_DISCONNECTED"] = True
        for component in COMPONENTS:
            toolchain.cache_variables[f"LODESTAR_{component.upper()}"] = component in self._components
        toolchain.generate()
        CMakeDeps(self).generate()

    def build(self):
        cmake = CMake(self)
        cmake.configure()
        cmake.build()

    def package(self):
        CMake(self).install()
        copy(self, "LICENSE", self.source_folder, os.path.join(self.package_folder, "licenses"))
        # Conan writes package files of its own for each consumer.
        for folder in ("cmake", "doc", "pkgconfig"):
            rmdir(self, os.path.join(self.package_folder, "share", folder))

    def package_info(self):
        # The package's own target would link every component, and lodestar::lodestar is the headers alone.
        self.cpp_info.set_property("cmake_target_name", "lodestar::all")
        core = self.cpp_info.components["core"]
        core.set_property("cmake_target_name", "lodestar::lodestar")
        core.bindirs, core.libdirs = [], []
        for name in self._components:
            packages = [reference.partition("/")[0] for reference in COMPONENTS[name]]
            component = self.cpp_info.components[name]
            component.libs = [f"lodestar_{name}"]
            component.requires = ["core"] + [f"{package}::{package}" for package in packages]
