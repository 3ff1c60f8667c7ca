#!/usr/bin/env bash
# Builds the tool for Windows, and runs under Wine those of its tests that need no compiler there.
# Usage: windows.sh FOLDER_OF_RUST      That Rust needs rust-src. Also needs Wine and MinGW-w64.
#
# Run: every verdict but CE; CRLF output; the case layouts; spaces and Chinese in paths; a 40 MB
# recursion; a dialogue with an interactor; that no child outlives its case; an unknown command.
# Run with stand-ins: the choice of gcc, g++ and py, and the stack that C, C++ and Rust ask for.
# Not run: a real compiler; anything that needs cargo; CPU time, and so a dialogue in which both wait.
set -euo pipefail
PATH=$(realpath "${1:?give the folder of a Rust that has rust-src}")/bin:$PATH
cd "$(dirname "$0")/../../.."

target=x86_64-pc-windows-gnu
export CARGO_TARGET_DIR=$PWD/target/windows CARGO_INCREMENTAL=0
export CARGO_TARGET_X86_64_PC_WINDOWS_GNU_LINKER=x86_64-w64-mingw32-gcc
export CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUNNER=wine
export WINEPREFIX=$CARGO_TARGET_DIR/wine WINEDEBUG=-all LC_ALL=C.UTF-8

# conda-forge has no std for this target, so cargo builds it.
cross() {
    RUSTC_BOOTSTRAP=1 cargo "$1" --locked --package judge -Zbuild-std --target "$target" "${@:2}"
}

# The stack is the one that the tool asks the linker for, with the default memory limit.
cross rustc --example misbehave -- "-Clink-arg=-Wl,--stack,$((256 << 20))"

# One server for all the tests, since each start takes seconds.
mkdir -p "$WINEPREFIX"
wineserver --persistent=600
trap 'wineserver --kill' EXIT
wineboot --init 2>/dev/null

# Rust's std takes its random numbers from a library that Wine 8 lacks.
library=$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll
[[ -f $library ]] || x86_64-w64-mingw32-gcc -shared -o "$library" -x c - -ladvapi32 <<'C'
#include <windows.h>
BOOLEAN WINAPI SystemFunction036(PVOID bytes, ULONG count);
__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE bytes, SIZE_T count) {
    return SystemFunction036(bytes, count);
}
C

MISBEHAVE=$(winepath --windows "$CARGO_TARGET_DIR/$target/debug/examples/misbehave.exe")
export MISBEHAVE
need_cargo=(a_wrong_call case_runs_the_matching our_binary_gets limits_come_from a_lone_input with_no_answer_yet)
# Asked for a program's CPU time, Wine 8 gives that of whoever asks.
need_cpu_time=(waiting_is_free stopped_by_its_cpu_time)
skipped=("${need_cargo[@]}" "${need_cpu_time[@]}")

# Wine now and then fails to start a process, with "Internal error". Only a test that met it gets another try.
log=$CARGO_TARGET_DIR/tests.log
chosen=(case_folders:: processes:: verdicts:: windows:: "${skipped[@]/#/--skip=}")
for try in 1 2 3; do
    if cross test --test commands -- "${chosen[@]}" 2>&1 | tee "$log"; then
        exit 0
    fi
    # Each failure's output starts with "---- NAME stdout ----".
    mapfile -t failed < <(awk '/^---- .* stdout ----/ { print $2 }' "$log")
    mapfile -t unlucky < <(awk '/^---- .* stdout ----/ { name = $2 } name && /Internal error/ { print name }' "$log" | uniq)
    if ((${#failed[@]} == 0 || ${#failed[@]} != ${#unlucky[@]})); then
        exit 1
    fi
    echo "Wine failed to start a process in try $try of 3: ${unlucky[*]}" >&2
    chosen=(--exact "${unlucky[@]}")
done
exit 1
