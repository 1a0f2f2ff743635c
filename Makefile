# Short names for the presets in CMakePresets.json. Each goal first installs the packages that it lacks, on Debian, or
# names them elsewhere. To build without that, use CMake itself.

JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
CMAKE_FLAGS ?=
MAKEFLAGS += --no-print-directory

# $(call build,PRESET[,TARGETS]) configures every time, so that a part is picked up once its packages have arrived.
# A new build folder uses Ninja where there is one: CMake's makefiles start a process or two more for each of some
# thousands of objects, and hold back a program's sources until its libraries are done.
configure = if command -v ninja >/dev/null; then export CMAKE_GENERATOR="$${CMAKE_GENERATOR:-Ninja}"; fi; \
    cmake --preset $(1) $(CMAKE_FLAGS)
build = $(call configure,$(1)) && cmake --build --preset $(1) --parallel $(JOBS) $(if $(2),--target $(2))

# These hold only the headers that clang-tidy reads through the other widths.
SAME_HEADERS = src/runtime/kernels/width_16.c tests/aim/portable_16.c

.PHONY: native fuzz dist check-install check-native check-windows check-workbench
.PHONY: all demo test package workbench bench bench-web contact-sheet docs lint format sanitize coverage same-bits clean help
.PHONY: csharp check-csharp godot godot-demo bench-godot
.NOTPARALLEL:

all: ## Build build/boresight and build/boresight-bench
	@scripts/require compiler command bench
	$(call build,default,boresight_cli boresight_bench)

demo: ## Aim the built-in character, and write the results to build/demo
	@scripts/require compiler command
	$(call build,default,boresight_cli)
	build/boresight demo -o build/demo

# The package links on one core, so the rest is built beside it. The last build registers the web's tests, now that there
# is a workbench. Many tests wait on a program that they start, so two more run than there are cores.
test: export BUILD_ALL = $(call build,default)
test: export BUILD_PACKAGE = $(MAKE) package
test: ## Build everything, and run every test but the workbench's
	@scripts/require compiler ninja command bench tests locale node browser wasm32 package
	scripts/side-by-side "$$BUILD_ALL" "$$BUILD_PACKAGE"
	$(MAKE) --assume-old=package workbench
	$(call build,default)
	ctest --preset default --parallel $$(($(JOBS) + 2)) --label-exclude workbench

package: ## Build the npm package, in web
	@scripts/require compiler node wasm32 package
	$(call build,web,boresight_wasm)
	npm run --silent package

workbench: package ## Build build/workbench.html, which opens from disk
	@scripts/require command
	$(call build,default,mannequin_files)
	npm run --silent workbench

dist: ## Build a .deb and a tarball, in build/dist
	@scripts/require compiler command dist
	$(call build,default)
	cpack --config build/CPackConfig.cmake

native: ## Build build/boresight-native.zip, with a library for each desktop; PLATFORMS="macos linux-arm64" picks some
	@scripts/require compiler ninja node native
	JOBS=$(JOBS) scripts/build-native $(PLATFORMS)

csharp: native ## Build the NuGet package, in build/nuget, with the libraries of "make native"
	@scripts/require node clang dotnet
	npm run --silent bindings -- --target x86_64-linux-gnu --output build/csharp/generated --csharp
	scripts/dotnet pack csharp/Boresight --verbosity quiet -p:NativePlatforms="$(PLATFORMS)"

godot: native ## Build build/boresight-godot.zip, the add-on with the libraries of "make native"
	scripts/pack-godot

godot-demo: godot ## Build build/godot-demo, a project for Godot to open
	@scripts/require command
	$(call build,default,boresight_cli export_mannequin)
	scripts/assemble-godot-demo build build/godot-demo
	cp -R build/godot-package/addons build/godot-demo

bench-godot: godot-demo ## Time the add-on against Godot's own modifiers, in the editor that GODOT names
	rm -rf build/godot-bench && cp -R build/godot-demo build/godot-bench && cp -R godot/bench build/godot-bench
	sed -i.old /physics_interpolation/d build/godot-bench/project.godot
	"$(or $(GODOT),godot)" --headless --path build/godot-bench --import >/dev/null
	"$(or $(GODOT),godot)" --headless --path build/godot-bench --fixed-fps 60 --script bench/bench.gd

bench: ## Time the solver against a plain one written with cglm
	@scripts/require compiler bench
	$(call build,default,boresight_bench)
	build/boresight-bench

bench-web: package ## Time the three.js adapter against three.js's CCDIKSolver
	@scripts/require command
	$(call build,default,mannequin_files)
	node web/bench/main.mjs

contact-sheet: ## Render each character holding each gun to build/contact-sheet; ONLY=REGEX picks some
	@scripts/require compiler command node
	$(call build,default,boresight_cli)
	npm run --silent contact-sheet -- --only='$(value ONLY)' $(if $(VIEWS),--views=$(VIEWS)) $(if $(SIZE),--size=$(SIZE))

docs: ## Write docs/settings.md and schemas/ from the tables of settings
	@scripts/require compiler
	$(call build,default,docs)

lint: package ## Check layout, includes, headers, clang-tidy, ESLint, GDScript and types
	@scripts/require compiler command bench tests node clang format lint
	scripts/c-files | xargs clang-format --dry-run --Werror
	scripts/check-includes
	scripts/check-headers
	$(call build,lint,boresight_godot_bindings)
	scripts/c-files | grep '\.c$$' | grep -vxF $(addprefix -e ,$(SAME_HEADERS)) | \
	    xargs -n 1 -P $(JOBS) clang-tidy --quiet -p build/lint --extra-arg=-fno-caret-diagnostics
	npm run --silent lint
	npm run --silent lint-godot
	npm run --silent typecheck

format: ## Lay out the C with clang-format, and the web's code with Prettier
	@scripts/require format node
	scripts/c-files | xargs clang-format -i
	npm run --silent format

sanitize: ## Run every test under the address and undefined-behaviour sanitizers, then fuzz briefly
	@scripts/require compiler command bench tests locale node clang sanitizers
	$(call build,sanitize)
	ctest --preset sanitize --parallel $(JOBS)
	scripts/fuzz build/sanitize/tests/fuzz quick

fuzz: ## Fuzz the readers and solvers for SECONDS, default 600; ONLY="csv net" picks some
	@scripts/require compiler command bench tests node clang sanitizers
	$(call build,fuzz,fuzzers)
	scripts/fuzz build/fuzz/tests/fuzz $(or $(SECONDS),600) $(ONLY)

coverage: ## Measure how many of the core's branches the tests take, and fail under 93%
	@scripts/require compiler command tests locale node clang coverage
	$(call build,coverage)
	rm -rf build/coverage/profiles
	ctest --preset coverage --parallel $(JOBS)
	scripts/check-coverage build/coverage

same-bits: ## Compare one scene across compilers, flags, widths, processors and threads
	@scripts/require compiler node clang sanitizers wasm32 package aarch64 wine
	JOBS=$(JOBS) scripts/check-same-bits

check-install: dist ## Use each kind of install from outside the checkout
	JOBS=$(JOBS) scripts/check-install

check-native: native ## Inspect the shipped libraries, and run those for Windows and Linux against the pinned hash
	@scripts/require wine aarch64 mingw
	JOBS=$(JOBS) scripts/check-native

check-workbench: workbench ## Use the workbench in Chromium
	@scripts/require tests browser
	$(call build,default,boresight_cli)
	ctest --preset default --parallel $$(($(JOBS) + 2)) --label-regex workbench

check-windows: ## Compile the core and its tests for Windows, with MinGW
	@scripts/require compiler tests mingw
	JOBS=$(JOBS) scripts/check-windows

check-csharp: csharp ## Lint and test the C# package, and follow its page of the manual outside the checkout
	@scripts/require compiler node dotnet
	scripts/dotnet format whitespace csharp --folder --verify-no-changes
	scripts/dotnet run --project csharp/Tests --configuration Release
	node --test tests/docs/csharp.test.mjs

clean: ## Remove everything that was built
	rm -rf build

help: ## List these goals
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "make %-14s %s\n", $$1, $$2 }' Makefile
