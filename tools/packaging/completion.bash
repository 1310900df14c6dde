# Bash completion for mntb. It reads the program's --help, so it always matches the program.

# What may follow option $1, from the help on standard input: the kind of name that it takes, or
# the choices that its line offers.
_mntb_values() {
    local line
    line=$(grep -e "^  $1 [A-Z]") || return 1
    case $line in
    "  --format "*) grep -owE 'text|tsv|json|markdown|latex|svg|epd|bfile|pgn' <<<"$line" ;;
    "  --rule "*) echo fifty makruk none ;;
    "  --metric "*) echo dtm dtz ;;
    "  --outcome "*) echo win loss draw ;;
    "  --side "*) echo w b ;;
    "  --king "*) echo white black ;;
    "  --dir "*) echo :directory ;;
    "  $1 F "* | "  $1 FILE "*) echo :file ;;
    esac
}

_mntb_words() {
    local program=$1 current=$2 previous=$3 help
    if ((COMP_CWORD == 1)) || [[ ${COMP_WORDS[1]} == help ]]; then
        "$program" --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\).*/\1/p'
        echo --help --version
        return
    fi
    help=$("$program" "${COMP_WORDS[1]}" --help) || return
    if [[ $previous == --* ]] && _mntb_values "$previous" <<<"$help"; then
        return
    elif [[ $current == -* ]]; then
        sed -n 's/^  \(--[a-z0-9-]*\).*/\1/p' <<<"$help"
    elif [[ ${COMP_WORDS[1]} == check ]]; then
        sed -n '/^Options:/q; s/^  \([a-z][a-z0-9-]*\)  .*/\1/p' <<<"$help"
    else
        echo :file
    fi
}

_mntb() {
    local program=${1/#\~\//$HOME/} current=$2 previous=$3 words
    # Bash splits --format=json into three words.
    if [[ $previous == = ]]; then
        previous=${COMP_WORDS[COMP_CWORD - 2]}
    fi
    words=$(_mntb_words "$program" "$current" "$previous" 2>/dev/null)
    COMPREPLY=()
    case $words in
    :directory) compopt -o dirnames ;;
    :file) compopt -o default ;;
    *) mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current") ;;
    esac
}

complete -F _mntb mntb
