#!/bin/sh
# Usage: packages.sh GROUP...    where a group is build, test, lint, engines or portable
# Installs the Debian or Ubuntu packages that the groups need and this machine lacks.
# Elsewhere it names them, on macOS by Homebrew's names, and fails unless all are optional.
set -eu

node_version=26
missing=
optional=' libelf-dev librsvg2-dev g++ '

# need PACKAGES PROBE...: the packages are missing if the probe fails.
need() {
    packages=$1
    shift
    "$@" >/dev/null 2>&1 || missing="$missing $packages"
}

has_header() {
    echo "#include <$1>" | "${CC:-cc}" -E -x c -
}

has_library() {
    [ -f "$("${CC:-cc}" -print-file-name="$1")" ]
}

has_xray_runtime() {
    echo 'int main(void) { return 0; }' | clang -fxray-instrument -x c - -o /dev/null
}

need_build() {
    need build-essential has_header stdio.h
    need pkg-config command -v pkg-config
    need zlib1g-dev has_header zlib.h
    need libxxhash-dev pkg-config --exists libxxhash
    need libelf-dev pkg-config --exists libelf
    need libpcre2-dev pkg-config --exists libpcre2-8
    need librsvg2-dev pkg-config --exists librsvg-2.0
    need g++ has_library libsupc++.a
}

# Debian's and Ubuntu's own are too old.
need_node() {
    major=$(node -p 'parseInt(process.versions.node)' 2>/dev/null) || major=0
    [ "$major" -lt "$node_version" ] || return 0
    echo "Needed: Node.js $node_version or later, with npm, from https://nodejs.org" >&2
    exit 1
}

need_font() {
    need fonts-dejavu-core sh -c 'fc-list | grep -q DejaVuSansMono'
}

need_xray() {
    need clang command -v clang
    need libclang-rt-dev has_xray_runtime
}

need_test() {
    need libcriterion-dev has_header criterion/criterion.h
    need libxml2-utils command -v xmllint
    need poppler-utils command -v pdftotext
    need dpkg-dev command -v dpkg-shlibdeps
    need man-db command -v mandb
    need zsh command -v zsh
    need fish command -v fish
    need jq command -v jq
    need sqlite3 command -v sqlite3
    need graphviz command -v dot
    need valgrind command -v callgrind_annotate
    need cmark-gfm command -v cmark-gfm
    need_xray
    need llvm command -v llvm-xray
    need chromium command -v chromium
    need_font
    need_node
}

need_lint() {
    need clang-format command -v clang-format
    need clang-tidy command -v clang-tidy
    need_node
}

need_engines() {
    need firefox-esr command -v firefox-esr
    need webkit2gtk-driver command -v WebKitWebDriver
    need xvfb command -v Xvfb
    need_font
    need_node
}

need_portable() {
    need qemu-user command -v qemu-aarch64
    need python3-venv python3 -c 'import ensurepip'
    need bzip2 command -v bzip2
    need xz-utils command -v xz
    need_xray
}

# macOS has zlib and a demangler of its own, and its programs are not ELF.
advise_on_macos() {
    case $1 in
    build-essential) echo 'xcode-select --install' ;;
    pkg-config) echo 'brew install pkgconf' ;;
    libxxhash-dev) echo 'brew install xxhash' ;;
    libpcre2-dev) echo 'brew install pcre2' ;;
    librsvg2-dev) echo 'brew install librsvg' ;;
    zlib1g-dev | g++ | libelf-dev) ;;
    *) advise_elsewhere "$1" ;;
    esac
}

advise_elsewhere() {
    echo "install the equivalent of Debian's $1"
}

# advise ADVISER: says how to get each missing package, and fails if one is not optional.
advise() {
    status=0
    for package in $missing; do
        advice=$("$1" "$package")
        case $optional in
        *" $package "*) [ -z "$advice" ] || echo "Optional: $advice" ;;
        *) status=1 && [ -z "$advice" ] || echo "Needed: $advice" ;;
        esac
    done >&2
    exit $status
}

for group; do
    "need_$group"
done
[ -n "$missing" ] || exit 0

[ "$(uname -s)" != Darwin ] || advise advise_on_macos
command -v apt-get >/dev/null || advise advise_elsewhere
echo "Installing missing packages:$missing"
as_root=
[ "$(id -u)" = 0 ] || as_root=sudo
$as_root apt-get update -qq
# shellcheck disable=SC2086 # the list is meant to split
$as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing
