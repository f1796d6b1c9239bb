#!/usr/bin/env bash
# With the oldest supported Rust: type-checks Windows and macOS, tests included. Then, on 64-bit Arm
# under qemu: runs the vector tests, and checks that the output is the same as here, byte for byte.
# Needs micromamba or rustup, and Debian's qemu-user, gcc-aarch64-linux-gnu and libc6-dev-arm64-cross.
# usage: check-platforms.sh GRIDTURN
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

arm=aarch64-unknown-linux-gnu
checked=(x86_64-pc-windows-msvc aarch64-apple-darwin)
targets=("$arm" "${checked[@]}")
version=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' "$project/Cargo.toml")
if command -v micromamba >/dev/null; then
    toolchain=$project/target/rust-$version
    [ -x "$toolchain/bin/cargo" ] ||
        micromamba create --quiet --yes --prefix "$toolchain" --channel conda-forge \
            "rust=$version" "${targets[@]/#/rust-std-}"
    cargo() { RUSTC=$toolchain/bin/rustc "$toolchain/bin/cargo" "$@"; }
else
    rustup toolchain install --profile minimal "$version" "${targets[@]/#/--target=}"
    cargo() { rustup run "$version" cargo "$@"; }
fi

export CARGO_TARGET_DIR=$project/target/platforms
# Little is run, so building quickly matters more.
export CARGO_PROFILE_DEV_OPT_LEVEL=0 CARGO_PROFILE_DEV_DEBUG=false CARGO_INCREMENTAL=0
export CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_LINKER=cc
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER="qemu-aarch64 -L /usr/aarch64-linux-gnu"
(
    cd "$project"
    for target in "${checked[@]}"; do
        cargo check --quiet --locked --tests --target "$target"
    done
    cargo test --quiet --locked --target $arm --lib simd::
    cargo build --quiet --locked --target $arm
)

# Fails unless gridturn prints the same on both machines. Leaves the output in `here`.
same_bytes() {
    gridturn "$@" >here
    $CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER "$CARGO_TARGET_DIR/$arm/debug/gridturn" "$@" >there
    cmp here there || fail "on Arm, another output from: gridturn $*"
}

# Generates instances from the words before `--`, and solves them with the flags after it.
same_answers() {
    local recipe flags
    read -ra recipe <<<"${1%% -- *}"
    read -ra flags <<<"${1#* -- }"
    same_bytes generate "${recipe[@]}"
    mv here instances
    same_bytes solve instances "${flags[@]}"
}

while read -r line; do same_answers "$line" </dev/null; done <<'END'
beads --count 50 -- --neighbours 8
beads --size 6x7 --count 20 --format jsonl -- --neighbours 4 --hold 2,2
beads --size 30x30 --colours distinct -- --search auto
beads --size 17x23 --colours 5 -- --search astar
beads --size 8x8 --colours distinct -- --effort short --beam 5
beads --goal combos --format jsonl -- --effort short --beam 20
rotation --count 200 -- --format moves
rotation --contest bnuoj1071 --count 50 -- --format text
rotation --size 5x5 -- --effort short --beam 5
END
echo "ok: Windows and macOS type-check, and Arm gives the same bytes"
