#!/usr/bin/env bash
# tarball.sh BUILD_FOLDER OUTPUT_FOLDER: packs Bora with Debian's Open MPI and every library that they load.
set -euo pipefail
shopt -s inherit_errexit
build=$1 output=$2
name=bora-$("$build/bora" --version | cut -d ' ' -f 2)-linux-$(uname -m)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
root=$work/$name

cmake --install "$build" --prefix "$work/installed" --strip >/dev/null
mkdir -p "$root"/{bin,etc,lib/openmpi,lib/pmix,libexec}
cp -r "$work/installed/share" "$root"
rm -r "$root/share/bora/library-example"
cp "$work/installed/bin/bora" /usr/bin/orted "$root/libexec"
cp /usr/bin/orterun "$root/libexec/mpirun"
for program in bora mpirun orted; do install "$(dirname "$0")/launcher.sh" "$root/bin/$program"; done

system=/usr/lib/$(dpkg-architecture -q DEB_HOST_MULTIARCH)
cp "$system"/openmpi/lib/openmpi3/*.so "$root/lib/openmpi"
cp "$system"/pmix2/lib/pmix/*.so "$root/lib/pmix"
cp -r /usr/share/openmpi "$system/pmix2/share/pmix" "$root/share"
cp /etc/openmpi/openmpi-{mca-params.conf,default-hostfile} "$root/etc"

needs=$(ldd "$root"/libexec/* "$root"/lib/*/*.so)
mapfile -t libraries < <(awk '$2 == "=>" { print $3 }' <<<"$needs" | sort -u)
for library in "${libraries[@]}"; do cp --no-clobber "$library" "$root/lib"; done
cp "$(awk '$1 ~ /\/ld-linux/ { print $1; exit }' <<<"$needs")" "$root/lib/ld.so"

# The libraries' terms, and the versions under which Debian publishes their sources.
notices=$root/share/doc/bora/libraries
mkdir "$notices"
for library in "${libraries[@]}"; do
    path=$(realpath "$library")
    dpkg-query --search "*${path#/usr}" | cut -d : -f 1
done | sort -u | while read -r package; do
    cp "/usr/share/doc/$package/copyright" "$notices/$package"
    dpkg-query --show --showformat '${source:Package} ${source:Version}\n' "$package"
done | sort -u >"$notices/debian-sources"

tar -C "$work" --owner 0 --group 0 -czf "$output/$name.tar.gz" "$name"
