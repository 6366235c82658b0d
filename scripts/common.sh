# shellcheck shell=bash
# Shared by the scripts here and by .ci/run.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
cores=$(getconf _NPROCESSORS_ONLN)

as_root() {
    if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# need_packages NAME...: installs the Debian packages that are missing, or says how to.
need_packages() {
    if ! command -v dpkg-query >/dev/null; then
        echo "Assuming that this system has its own form of these Debian packages: $*" >&2
        return
    fi
    local package missing=()
    for package; do
        if [[ $(dpkg-query --show --showformat='${Status}' "$package" 2>&1) != *'ok installed'* ]]; then
            missing+=("$package")
        fi
    done
    ((${#missing[@]} > 0)) || return 0

    echo "Installing ${missing[*]}" >&2
    # One unreachable source fails the update, though the others may have all that we need.
    as_root apt-get update -qq || true
    as_root env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq --yes --no-install-recommends "${missing[@]}" && return
    echo "Could not install them. Run this as root, then try again:" >&2
    echo "    apt-get update && apt-get install --yes ${missing[*]}" >&2
    exit 1
}

# configure FOLDER [CMAKE_FLAG...]: a folder that is already set up keeps its generator.
configure() {
    local folder=$1
    shift
    need_packages cmake g++ ninja-build libboost-program-options-dev libfmt-dev \
        nlohmann-json3-dev zlib1g-dev
    CMAKE_GENERATOR=Ninja cmake -S "$root" -B "$folder" --log-level=WARNING "$@"
}

# configure_engine FOLDER: leaves out the tests, unless that folder already has them.
configure_engine() {
    if [[ -f $1/CMakeCache.txt ]]; then configure "$1"; else configure "$1" -DHAYAGO_TESTS=OFF; fi
}

# build FOLDER TARGET...: where ccache is in use, folders with the same flags share their objects.
build() {
    CCACHE_BASEDIR=$(cd "$1" && pwd) \
        cmake --build "$1" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$cores}" --target "${@:2}"
}

# Call this before `configure`: the tests against GNU Go skip unless CMake has found it.
need_test_packages() {
    need_packages libgtest-dev libgmock-dev libbenchmark-dev gnugo xz-utils
}

# run_tests FOLDER [CTEST_FLAG...]
run_tests() {
    ctest --test-dir "$1" --parallel "${CTEST_PARALLEL_LEVEL:-$cores}" --timeout 600 \
        --output-on-failure --no-tests=error "${@:2}"
}

# need_environment FOLDER FILE WHAT: makes a conda-forge environment, unless FILE is as it was.
need_environment() {
    cmp -s "$2" "$1/environment.yml" && return
    if ! command -v micromamba >/dev/null; then
        echo "This needs micromamba, to install $3 from conda-forge." >&2
        exit 1
    fi
    echo "Installing $3 in $1" >&2
    rm -rf "$1"
    micromamba create --yes --quiet --prefix "$1" --file "$2"
    cp "$2" "$1/environment.yml"
}

# need_python: sets `python_bin` to the programs of train/environment.yml.
need_python() {
    need_environment "$root/build-train/env" "$root/train/environment.yml" PyTorch
    # shellcheck disable=SC2034  # For the callers.
    python_bin=$root/build-train/env/bin
}

# in_python COMMAND...: runs it with the programs of python/environment.yml.
in_python() {
    need_environment "$root/build-python/env" "$root/python/environment.yml" "Python's build tools"
    PATH="$root/build-python/env/bin:$PATH" "$@"
}

# in_web COMMAND...: runs it in web/, with the programs of web/environment.yml.
in_web() (
    cd "$root/web" && env PATH="$root/build-web/env/bin:$PATH" CONDA_PREFIX="$root/build-web/env" "$@"
)

# build_web: makes the npm package in web/dist, and the page in build-web/page.
build_web() {
    local engine=$root/build-web/engine web=$root/web
    need_packages cmake ninja-build
    need_environment "$root/build-web/env" "$web/environment.yml" Emscripten
    in_web emcmake cmake -S "$root" -B "$engine" -G Ninja --log-level=WARNING \
        -DHAYAGO_PROGRAMS=OFF -DHAYAGO_INSTALL=OFF \
        -DHAYAGO_WEB_HEADERS="$root/build-web/env/include"
    in_web cmake --build "$engine" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$cores}" --target hayago_web
    mkdir -p "$web/dist"
    cp "$engine/bin/hayago.js" "$root/LICENSE" "$web/dist/"
    # Not every static host compresses, and under the name .gz some would unpack it on the way.
    gzip --stdout --no-name "$engine/bin/hayago.wasm" >"$web/dist/hayago.bin"
    if [[ ! $web/node_modules/.package-lock.json -nt $web/package-lock.json ]]; then
        in_web npm ci --no-audit --no-fund
    fi
    in_web npm run --silent build
}
