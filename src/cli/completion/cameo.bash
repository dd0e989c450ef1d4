# shellcheck shell=bash
# Completion of cameo for bash. The command supplies the candidates: see cli/help.h.
_cameo() {
    # Bash makes three words of --option=value. Join them, and note where each word began.
    local i words=() starts=() answer
    for ((i = 1; i <= COMP_CWORD; i++)); do
        if ((i > 1)) && [[ ${COMP_WORDS[i]} == = || ${COMP_WORDS[i - 1]} == = ]]; then
            words[-1]+=${COMP_WORDS[i]}
        else
            words+=("${COMP_WORDS[i]}")
            starts+=("$i")
        fi
    done
    mapfile -t answer < <("${1/#\~/$HOME}" __complete "${words[@]}" 2>/dev/null)
    COMPREPLY=()
    case ${answer[0]-} in
    words)
        COMPREPLY=("${answer[@]:1}")
        COMPREPLY=("${COMPREPLY[@]%%$'\t'*}")
        COMPREPLY=("${COMPREPLY[@]#*=}")
        ;;
    program*)
        i=${starts[${answer[0]#program }]}
        if declare -F _command_offset >/dev/null; then
            _command_offset "$i"
        elif ((i == COMP_CWORD)); then
            mapfile -t COMPREPLY < <(compgen -c -- "$2")
        else
            compopt -o default
        fi
        ;;
    *) compopt -o default ;;
    esac
}
complete -F _cameo cameo
