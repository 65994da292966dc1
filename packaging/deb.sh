#!/bin/sh
# Usage: deb.sh ROOT VERSION OUTPUT
# Packs the installed tree at ROOT as a Debian package.
set -eu
root=$(cd "$1" && pwd)
umask 022

strip "$root/usr/bin/ghcflame"
gzip -9n "$root/usr/share/man/man1/ghcflame.1"
mv "$root/usr/share/doc/ghcflame/LICENSE" "$root/usr/share/doc/ghcflame/copyright"

# dpkg-shlibdeps insists on a debian/control, even an empty one.
mkdir "$root/debian"
touch "$root/debian/control"
depends=$(cd "$root" && dpkg-shlibdeps -O usr/bin/ghcflame 2>"$root.log") || {
    cat "$root.log" >&2
    exit 1
}
rm -r "$root/debian"

size=$(du -sk "$root" | cut -f1)
mkdir "$root/DEBIAN"
sed -e "s/@VERSION@/$2/" -e "s/@ARCHITECTURE@/$(dpkg --print-architecture)/" -e "s/@SIZE@/$size/" \
    -e "s/@DEPENDS@/${depends#shlibs:Depends=}/" "$(dirname "$0")/control.in" >"$root/DEBIAN/control"
chmod -R go=rX "$root"
dpkg-deb --root-owner-group --build "$root" "$3" >/dev/null
