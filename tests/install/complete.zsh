# Usage: zsh complete.zsh SHELL SETUP LINE
# Starts an interactive shell on a terminal of its own, runs SETUP, types LINE and a tab, and prints
# what the line has become.
zmodload zsh/zpty
zpty shell "TERM=dumb ${1}"
zpty -w shell "$2; ghcflame() { echo \"<\$*>\"; }; echo RE''ADY"
zpty -r shell output '*READY*'
zpty -w shell "$3"$'\t'
zpty -r shell output '*<*>*'
zpty -d shell
print -r -- "${${output##*<}%%>*}"
