# For check-same-bits and check-native: plays the scene of tests/determinism, and compares the runs. They set `build` to
# the name of what is being checked, and `out` to a folder for the traces.
reference=
failed=0

# The scene uses none of these extensions, and emulating them slows it.
qemu_aarch64=(qemu-aarch64 -cpu "max,sve=off,sme=off,pauth=off")

fail() {
    echo "FAILED $*" >&2
    failed=1
}

# The widest vectors that Linux says this x86-64 processor has.
widest_here() {
    if grep -qw avx512dq /proc/cpuinfo; then
        echo 16
    elif grep -qw avx2 /proc/cpuinfo; then
        echo 8
    else
        echo 4
    fi
}

# A fused instruction changes bits only now and then, so the objects are searched as well as run.
refuse_fused() {
    local found
    "$@" >"$out/$build.s"
    grep -qE '\s(v?mulps|fmul)' "$out/$build.s" || fail "$build: $1 showed no arithmetic"
    found=$(grep -cE '\s(vfn?m(add|sub)|(fn?m(add|sub)|fml[as]|fcmla)[[:space:].])' "$out/$build.s" || true)
    rm "$out/$build.s"
    ((found == 0)) || fail "$build: the library has $found fused instructions"
}

# compare TRACE. Beside it is what the scene said, ending in the width that this processor gave it.
compare() {
    local name=${1##*/}
    if [[ -e $1.stopped ]]; then
        fail "$name stopped: $(cat "$1.said")"
    elif cmp -s "${reference:=$1}" "$1"; then
        printf '%-24s %-9s %s\n' "$name" "$(tail -n 1 "$1.said")" "$(tail -n 1 "$1")"
    else
        fail "$name differs from ${reference##*/}, first at $(diff "$reference" "$1" | grep -m 1 '^[<>]' | cut -d ' ' -f 2-4)"
    fi
}

# play "WIDTH.MODE..." COMMAND...
play() {
    local run trace traces=()
    for run in $1; do
        trace=$out/$build.$run
        traces+=("$trace")
        rm -f "$trace.stopped"
        { "${@:2}" "${run%.*}" "${run#*.}" >"$trace" 2>"$trace.said" || touch "$trace.stopped"; } &
    done
    wait
    for trace in "${traces[@]}"; do
        compare "$trace"
    done
}

# expect_width WIDTH.MODE WIDTH checks which width a run had. Any narrower one would have given the same bits.
expect_width() {
    local said
    said=$(tail -n 1 "$out/$build.$1.said")
    [[ $said == "width $2" ]] || fail "$build.$1 had $said, where this processor has $2"
}

finish() {
    local pinned
    pinned=$(cat tests/determinism/pinned_hash.txt)
    [[ $(tail -n 1 "$reference") == "$pinned" ]] || fail "the scene's hash isn't the pinned one, $pinned"
    exit $failed
}
