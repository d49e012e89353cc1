#!/bin/sh
# Starts the program of this script's name with the libraries beside it, the C library included.
root=$(readlink -f "$0")
name=${root##*/}
root=${root%/bin/*}
export OPAL_PREFIX="$root" OPAL_BINDIR="$root/bin" OPAL_LIBDIR="$root/lib" OPAL_PKGLIBDIR="$root/lib/openmpi"
export OPAL_PKGDATADIR="$root/share/openmpi" OPAL_SYSCONFDIR="$root/etc" HWLOC_PLUGINS_PATH=
export PMIX_PKGLIBDIR="$root/lib/pmix" PMIX_PKGDATADIR="$root/share/pmix" PMIX_SYSCONFDIR="$root/etc"
export OMPI_MCA_orte_launch_agent="$root/bin/orted"
# Open MPI would otherwise refuse to start even within one machine.
command -v ssh >/dev/null || command -v rsh >/dev/null || export OMPI_MCA_plm="${OMPI_MCA_plm:-^rsh}"
exec "$root/lib/ld.so" --inhibit-rpath '' --library-path "$root/lib" "$root/libexec/$name" "$@"
