#!/usr/bin/env bash
# sealed_test.sh NM OBJECT...: each object must offer its table, and no function, to the linker.
set -euo pipefail

for object in "${@:2}"; do
    symbols=$("$1" --defined-only --extern-only --demangle "$object")
    grep -E ' [DR] hayago::playout::avx[0-9]+::k\w*Kernel$' <<<"$symbols"
    if grep -E '^\S+ [TWi] |vtable' <<<"$symbols"; then
        echo "$object is not sealed."
        exit 1
    fi
done
