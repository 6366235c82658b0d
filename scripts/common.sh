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
        nlohmann-json3-dev libgtest-dev libgmock-dev libbenchmark-dev
    CMAKE_GENERATOR=Ninja cmake -S "$root" -B "$folder" --log-level=WARNING "$@"
}

# build FOLDER TARGET...
build() {
    cmake --build "$1" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$cores}" --target "${@:2}"
}

# run_tests FOLDER [CTEST_FLAG...]
run_tests() {
    need_packages gnugo xz-utils
    ctest --test-dir "$1" --parallel "${CTEST_PARALLEL_LEVEL:-$cores}" --timeout 600 \
        --output-on-failure --no-tests=error "${@:2}"
}
