# shellcheck shell=bash
# Installs and builds what the steps of .ci/run need. Each function skips what is already there.

TARGET=${CARGO_TARGET_DIR:-$PWD/target}
TOOLS=$TARGET/tools
WORK=$(mktemp -d)
trap 'rm -rf "$WORK"' EXIT
mkdir -p "$TOOLS"

from_debian() {
    dpkg --status "$@" >/dev/null 2>&1 && return
    local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq)
    ((EUID == 0)) || apt=(sudo "${apt[@]}")
    "${apt[@]}" update
    "${apt[@]}" install -y --no-install-recommends "$@" >/dev/null
}

# The first word names the folder, and the others go to micromamba.
from_conda() {
    [[ -d $TOOLS/$1 ]] || micromamba create --quiet --yes --channel conda-forge --prefix "$TOOLS/$1" "${@:2}"
}

from_npm() {
    [[ -d tests/browser/node_modules ]] || npm ci --prefix tests/browser --no-audit --no-fund
}

from_pypi() {
    [[ -x $TOOLS/python/bin/pip ]] || python3 -m venv "$TOOLS/python"
    "$TOOLS/python/bin/pip" install --quiet --disable-pip-version-check "$@"
    PATH=$TOOLS/python/bin:$PATH
}

with_compilers() {
    from_debian g++ default-jdk-headless procps
    from_conda go go
    PATH=$PATH:$TOOLS/go/bin
}

# A Rust with the targets and the source that rustup cannot fetch on every machine.
with_other_targets() {
    from_conda rust {rust,rust-src,rust-std-wasm32-unknown-unknown,rust-std-aarch64-apple-darwin}=1.96.0
    PATH=$TOOLS/rust/bin:$PATH "$@"
}

# Runs a command that may build the standard library for another system.
with_built_std() {
    RUSTC_BOOTSTRAP=1 CARGO_TARGET_DIR=$TARGET/cross CARGO_PROFILE_DEV_DEBUG=false with_other_targets "$@"
}

build_page() {
    [[ -f $WORK/page-is-built ]] || with_other_targets web/build
    touch "$WORK/page-is-built"
}

# The command is built as the tests build it, so that it is compiled only once.
with_command() {
    from_npm
    cargo test --locked --no-run
    export XOINC=$TARGET/debug/xoinc
}

# Builds the wheel for a distribution of 2014, and installs it in an environment of its own.
build_wheel() {
    [[ -d $WORK/wheels ]] && return
    from_pypi maturin ziglang
    build_page
    maturin build --release --zig --compatibility manylinux2014 --out "$WORK/wheels"
    python3 -m venv --clear "$TOOLS/installed"
    "$TOOLS/installed/bin/pip" install --quiet --no-index "$WORK"/wheels/*manylinux2014*.whl
}

# Wine, with Windows builds of Python, g++ and Java on its PATH.
with_wine() {
    from_debian wine wine64 gcc-mingw-w64-x86-64-posix
    from_conda windows --platform win-64 python=3.13 m2w64-gcc openjdk
    local tools="Z:$TOOLS/windows" system
    export WINEPREFIX=$WORK/wine WINEDEBUG=-all WINEDLLOVERRIDES=winedbg.exe=d LC_ALL=C.UTF-8
    WINEPATH="Z:$WORK/stubs;$tools;$tools/Library/mingw-w64/bin;$tools/Library/bin;$tools/Library/lib/jvm/bin"
    export WINEPATH=${WINEPATH//\//\\}
    mkdir -p "$WINEPREFIX" "$WORK/stubs"
    wineserver --persistent
    trap 'wineserver --kill' EXIT
    wine wineboot --init >/dev/null 2>&1

    # Wine 8 lacks the one function that Rust's library takes from this file.
    system=$WINEPREFIX/drive_c/windows/system32
    [[ -f $system/bcryptprimitives.dll ]] ||
        x86_64-w64-mingw32-gcc -shared -o "$system/bcryptprimitives.dll" -x c - -ladvapi32 <<'END'
unsigned char SystemFunction036(void *data, unsigned long size);
int ProcessPrng(void *data, unsigned long long size) { return SystemFunction036(data, size); }
END
    # On a new Windows, python3 only fails with this code.
    x86_64-w64-mingw32-gcc -o "$WORK/stubs/python3.exe" -x c - <<<'int main(void) { return 9009; }'
}
