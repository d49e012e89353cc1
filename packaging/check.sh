#!/usr/bin/env bash
# check.sh BUILD_FOLDER PACKAGES_FOLDER: unpacks each package outside the checkout, and runs its example there.
set -euo pipefail
build=$(realpath "$1") packages=$(realpath "$2")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1

# try PREFIX [LAUNCHER]...: every package must give the same history.
try() {
    local prefix=$1
    shift
    "$@" "$prefix/bin/bora" run "$prefix/share/bora/examples/shock_tube.toml" --devices host:1 --out result >/dev/null
    test -s result/report.html
    cp --no-clobber result/history.csv first.csv || true
    cmp result/history.csv first.csv
    echo "$prefix runs its example${*:+ under $*}"
}

cmake --install "$build" --prefix installed >/dev/null
try installed
dpkg-deb --extract "$packages"/bora_*.deb deb
try deb/usr
mkdir "a tarball"
tar -C "a tarball" --strip-components 1 -xf "$packages"/bora-*.tar.gz
try "a tarball"
mkdir bare
ln -s "$(command -v readlink)" bare
try "a tarball" env PATH="$work/bare" "a tarball/bin/mpirun" --oversubscribe -np 2

cmake -S installed/share/bora/library-example -B example -DCMAKE_PREFIX_PATH="$work/installed" >/dev/null
cmake --build example >/dev/null
diff <(example/step_a_case installed/share/bora/examples/shock_tube.toml) \
    <(awk -F , 'NR > 2 && NR <= 12 { printf "%.6g %.6g\n", $2, $5 }' first.csv)
echo "another program links the library and steps the example"
