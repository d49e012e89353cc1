#!/usr/bin/env bash
# arm_sysroot.sh FOLDER PACKAGE...: unpacks Debian's arm64 packages there. Installing them would remove the native ones.
set -euo pipefail
sysroot=$1
shift
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir -p "$work"/{lists/partial,archives/partial} "$sysroot"
touch "$work/status"
apt=(apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o "Dir::State::Lists=$work/lists"
    -o "Dir::State::status=$work/status" -o "Dir::Cache=$work" -o Debug::NoLocking=true -o "APT::Sandbox::User=$(id -un)")
"${apt[@]}" update
"${apt[@]}" install -y --download-only --no-install-recommends "$@"
for package in "$work"/archives/*.deb; do dpkg-deb --extract "$package" "$sysroot"; done

# An absolute link would lead out of the folder.
find "$sysroot" -type l -lname '/*' -print0 | while read -r -d '' link; do
    ln -sfnr "$sysroot$(readlink "$link")" "$link"
done
touch "$sysroot/.complete"
