#!/usr/bin/env bash
# Builds HDF5 and Xerces from the system's source packages into the folder $1, unless that is up to date.
# Its binaries of them can fetch URLs, for which a wheel would have to carry curl, two TLS libraries, Kerberos and LDAP.
set -euo pipefail
prefix=$(realpath --canonicalize-missing "$1")
work=$prefix/work
script=$(realpath "$0")

source_apt() {
  apt-get -qq -o Dir::Etc::SourceList="$work/sources.list" -o Dir::Etc::SourceParts=/dev/null \
    -o Dir::State::Lists="$work/lists" -o Dir::Cache="$work" -o APT::Sandbox::User="$(id -un)" "$@"
}

logged() {
  "$@" &>"$work/log" || { tail -n 30 "$work/log" >&2 && exit 1; }
}

# Takes a binary package, the folders of its source to build, and options for `configure`.
build_source_of() {
  local name version folder
  read -r name version < <(dpkg-query --show --showformat '${source:Package} ${source:Version}\n' "$1")
  # As ./licences.py reads it. It is written last, and so marks the library as built.
  local licence="$prefix/licences/$name=$version"
  [[ $licence -nt $script ]] && return
  echo "Building $name $version"
  rm -rf "$work" "$prefix/licences/$name="*
  mkdir -p "$work/lists/partial" "$prefix/licences"
  cd "$work"
  apt-cache madison "$1" | awk '$NF == "Packages" { sub("/", " ", $6); print "deb-src", $5, $6 }' | sort -u >sources.list
  source_apt update
  source_apt source --download-only "$name=$version"
  logged dpkg-source --extract ./*.dsc source
  cd source
  logged ./configure --prefix="$prefix" --disable-static --disable-dependency-tracking CFLAGS=-O2 CXXFLAGS=-O2 "${@:3}"
  for folder in $2; do
    logged make --directory "$folder" --jobs "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" install
  done
  cp debian/copyright "$licence"
  cd "$prefix"
  rm -rf "$work"
}

# Frames are written on a thread of their own. HDF5 calls that unsupported beside C++, and Debian builds it so too.
build_source_of libhdf5-dev "src c++/src" --enable-build-mode=production --enable-cxx --enable-threadsafe \
  --enable-unsupported --disable-hl --disable-tests --disable-tools --without-szlib --with-default-api-version=v18
# With glibc's iconv in place of ICU, Xerces ends the process in a locale such as sr_RS.UTF-8@latin.
build_source_of libxerces-c-dev src --disable-network --enable-transcoder-icu --enable-msgloader-inmemory
