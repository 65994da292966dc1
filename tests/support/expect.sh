# Assertions for the tests that are shell scripts.

# expect WHAT WANTED GOT
expect() {
    [ "$2" = "$3" ] && return
    printf '%s: %s: expected `%s`, got `%s`\n' "$0" "$1" "$2" "$3" >&2
    exit 1
}

# expect_failure PHRASE COMMAND...: the command exits 1, and says the phrase.
expect_failure() {
    phrase=$1
    shift
    status=0
    said=$("$@" 2>&1) || status=$?
    expect "the status of $*" 1 $status
    case $said in
    *"$phrase"*) ;;
    *) expect "the message of $*" "$phrase" "$said" ;;
    esac
}
