# Drops the blanks and line ends that JavaScript does not need, since every picture carries the
# viewer. What lies between a line's first and last quote or slash may be text, and is left alone.

# Blanks stay beside + - and >, which could join into ++, -- or the ]]> that ends CDATA.
function squeeze(code,    done) {
    while (match(code, / [,;{}()=?:*&|<!]|[,;{}()=?:*&|<] /)) {
        done = done substr(code, 1, RSTART - 1)
        if (substr(code, RSTART, 1) == " ") code = substr(code, RSTART + 1)
        else {
            done = done substr(code, RSTART, 1)
            code = substr(code, RSTART + 2)
        }
    }
    return done code
}

{
    if (!match($0, "[\"'`/].*[\"'`/]|/")) line = squeeze($0)
    else {
        first = RSTART
        size = RLENGTH
        line = squeeze(substr($0, 1, first - 1)) substr($0, first, size) squeeze(substr($0, first + size))
    }
    printf "%s%s", line, (line ~ /[{,(]$/ && line !~ /\/\//) ? "" : "\n"
}
