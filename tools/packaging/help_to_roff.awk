# Turns one command's --help into a subsection of the manual page, called `title`.

function escaped(text) {
    gsub(/\\/, "&e", text)
    gsub(/-/, "\\-", text)
    gsub(/'/, "\\(aq", text)
    return "\\&" text
}

# A paragraph is "prose", "verbatim" (indented in the help) or "options"; "" is between two.
function enter(kind) {
    if (kind == current)
        return
    if (current == "verbatim")
        print ".fi\n.RE"
    if (paragraphs++ && (kind == "prose" || kind == "verbatim"))
        print ".PP"
    if (kind == "verbatim")
        print ".RS 4\n.nf"
    current = kind
}

BEGIN { print ".SS \"" title "\"" }
END { enter("") }

/^$/ { enter(""); next }
/^Options:$/ || /^  --help / { next }

sub(/^Usage: /, "") {
    enter("prose")
    print "\\fB" escaped($0) "\\fR"
    next
}

match($0, /^  --[^ ]+( [^ ]+)?/) {
    enter("options")
    option = substr($0, 3, RLENGTH - 2)
    meaning = substr($0, RLENGTH + 1)
    sub(/^ +/, "", meaning)
    print ".TP\n\\fB" escaped(option) "\\fR\n" escaped(meaning)
    next
}

current == "options" { sub(/^ +/, ""); print escaped($0); next }
sub(/^  /, "") { enter("verbatim"); print escaped($0); next }
{ enter("prose"); print escaped($0) }
