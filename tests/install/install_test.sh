#!/bin/sh
# Usage: install_test.sh DEB VERSION    from the project's root
# Unpacks the package in a temporary folder and uses it there: the program, the manual, and each
# shell's completions. Then checks that uninstall undoes install. The machine is left as it was.
set -eu
project=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
. tests/support/expect.sh

dpkg-deb --extract "$1" "$scratch/root"
share=$scratch/root/usr/share
mkdir "$scratch/work"
cd "$scratch/work"
cp "$project/samples/logstats.prof" app.prof
PATH=$scratch/root/usr/bin:$PATH

expect "the package's version" "$2" "$(dpkg-deb --field "$1" Version)"
expect "the program's version" "ghcflame $2" "$(ghcflame --version)"
ghcflame --batch site app.prof
xmllint --noout site/app.prof.svg
expect "the index" 1 "$(grep -c 'href="app.prof.svg"' site/index.html)"
expect "the PNG" PNG "$(ghcflame --to png app.prof | head -c 4 | tail -c 3)"

LC_ALL=C MANWIDTH=80 man --warnings -M "$share/man" ghcflame >"$scratch/manual" 2>"$scratch/warnings"
expect "man's warnings" "" "$(cat "$scratch/warnings")"
for option in $(ghcflame --help | grep -o -e '--[a-z][a-z-]*'); do
    grep -q -e "$option" "$scratch/manual" || expect "the manual" "$option" ""
done

# These print what a tab makes of the last word of a line.
in_terminal() {
    HOME=$scratch timeout 60 zsh "$project/tests/install/complete.zsh" "$@" | sed 's/.* //'
}
complete_in_bash() {
    in_terminal 'bash --norc' ". $share/bash-completion/completions/ghcflame" "$1"
}
complete_in_zsh() {
    in_terminal 'zsh -f' "fpath+=$share/zsh/vendor-completions; autoload compinit; compinit -uD" "$1"
}
complete_in_fish() {
    HOME=$scratch fish --no-config -c \
        "source $share/fish/vendor_completions.d/ghcflame.fish; complete -C '$1'" | cut -f1
}

touch sit.prof
for shell in bash zsh fish; do
    expect "$shell: an option" --flamechart "$(complete_in_$shell 'ghcflame --flamec')"
    expect "$shell: a choice" eventlog "$(complete_in_$shell 'ghcflame --from even')"
    expect "$shell: a joined choice" --colors=wakeup "$(complete_in_$shell 'ghcflame --colors=wak')"
    expect "$shell: a file" app.prof "$(complete_in_$shell 'ghcflame -a ap')"
    expect "$shell: an option's file" app.prof "$(complete_in_$shell 'ghcflame --diff ap')"
    expect "$shell: a folder" site "$(complete_in_$shell 'ghcflame --batch si' | tr -d /)"
done

stage="$scratch/a stage"
"${MAKE:-make}" -s -C "$project" install DESTDIR="$stage" PREFIX=/opt/tools
expect "the staged program" "ghcflame $2" "$("$stage/opt/tools/bin/ghcflame" --version)"
"${MAKE:-make}" -s -C "$project" uninstall DESTDIR="$stage" PREFIX=/opt/tools
expect "what uninstall leaves" "" "$(find "$stage" -type f -o -name '*ghcflame*')"
echo "The package works."
